import type { Translation } from '../translation.js';

export const en = {
  forms: {
    title: 'Waiting for you',
    empty: 'Nothing is waiting for your answer.',
    expires: 'Open until {{time}}',
    askedBy: '{{server}} is asking',
    noSecrets: 'Your answers go to that server. Never type a password, a key or card details here.',
    visit: 'Open this page at {{host}} if you trust it, then come back to go on.',
    yes: 'Yes',
    no: 'No',
    noAnswer: 'No answer',
    question: { accept: 'Continue', decline: 'Decline', cancel: 'Cancel' },
    confirm: { accept: 'Confirm', decline: 'Decline', cancel: 'Cancel' },
    task: {
      title: 'Task',
      done: 'This task is done. If an app sent you here, you can go back to it.',
      cancelled: 'This task was cancelled.',
      toSession: 'Open its conversation',
    },
  },
};

export const zh: Translation<typeof en> = {
  forms: {
    title: '待我回答',
    empty: '没有等待你回答的表单。',
    expires: '{{time}} 前有效',
    askedBy: '来自 {{server}} 的询问',
    noSecrets: '你的回答将发送给该服务器。请勿在此填写密码、密钥或银行卡信息。',
    visit: '如果你信任 {{host}}，请打开下面的页面，完成后回到这里继续。',
    yes: '是',
    no: '否',
    noAnswer: '不填',
    question: { accept: '继续', decline: '拒绝', cancel: '取消' },
    confirm: { accept: '确认', decline: '拒绝', cancel: '取消' },
    task: {
      title: '任务',
      done: '任务已完成。如果你是从其他应用跳转来的，现在可以返回。',
      cancelled: '任务已取消。',
      toSession: '打开所在对话',
    },
  },
};
