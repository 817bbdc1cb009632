import type { Translation } from '../translation.js';

export const en = {
  account: {
    welcome: 'Log in to Atrium',
    username: 'Username',
    password: 'Password',
    showPassword: 'Show the password',
    logIn: 'Log in',
    logOut: 'Log out',
    help: 'No account, or forgot your password? Ask your administrator.',
    firstStart: 'Just installed Atrium? Log in as admin, with the password printed in the terminal.',
    changePassword: 'Change password',
    currentPassword: 'Current password',
    newPassword: 'New password',
    passwordRule: 'At least 8 characters',
    repeatPassword: 'Repeat the new password',
    mismatch: 'The two passwords differ.',
    passwordChanged: 'Your password has been changed.',
  },
};

export const zh: Translation<typeof en> = {
  account: {
    welcome: '登录 Atrium',
    username: '用户名',
    password: '密码',
    showPassword: '显示密码',
    logIn: '登录',
    logOut: '退出登录',
    help: '没有账号或忘记密码？请联系管理员。',
    firstStart: '首次安装？请用 admin 登录，密码见启动时的终端输出。',
    changePassword: '修改密码',
    currentPassword: '当前密码',
    newPassword: '新密码',
    passwordRule: '至少 8 个字符',
    repeatPassword: '确认新密码',
    mismatch: '两次输入的密码不一致。',
    passwordChanged: '密码已修改。',
  },
};
