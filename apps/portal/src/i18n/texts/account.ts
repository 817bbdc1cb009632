import type { Translation } from '../translation.js';

export const en = {
  account: {
    welcome: 'Log in to Atrium',
    expired: 'Your login has ended. Log in again to carry on where you were, with what you had typed.',
    username: 'Username',
    password: 'Password',
    showPassword: 'Show the password',
    logIn: 'Log in',
    logOut: 'Log out',
    help: 'No account, or forgot your password? Ask your administrator.',
    firstStart: 'Just installed Atrium? Log in as admin, with the password printed in the terminal.',
    cookieRefused:
      'The password is right, but the browser did not keep the login. Open Atrium at its https:// address (PUBLIC_URL), or allow cookies for this site.',
    changePassword: 'Change password',
    currentPassword: 'Current password',
    newPassword: 'New password',
    passwordRule: 'At least 8 characters',
    repeatPassword: 'Repeat the new password',
    mismatch: 'The two passwords differ.',
    passwordChanged: 'Your password has been changed.',
    companySignIn: 'Company sign-in',
    signInWith: 'Sign in with {{name}}',
    orPassword: 'or with a password',
    companyAccount: 'Company account',
    attach: 'Attach company account',
    attachHelp:
      'Enter your Atrium password, then sign in with your company account. Either will then open this account.',
    continue: 'Continue',
  },
};

export const zh: Translation<typeof en> = {
  account: {
    welcome: '登录 Atrium',
    expired: '登录已失效。重新登录后会回到刚才的页面，未发送的内容仍会保留。',
    username: '用户名',
    password: '密码',
    showPassword: '显示密码',
    logIn: '登录',
    logOut: '退出登录',
    help: '没有账号或忘记密码？请联系管理员。',
    firstStart: '首次安装？请用 admin 登录，密码见启动时的终端输出。',
    cookieRefused:
      '密码正确，但浏览器未保存登录状态。请通过 https:// 地址（PUBLIC_URL）打开 Atrium，或允许本站使用 Cookie。',
    changePassword: '修改密码',
    currentPassword: '当前密码',
    newPassword: '新密码',
    passwordRule: '至少 8 个字符',
    repeatPassword: '确认新密码',
    mismatch: '两次输入的密码不一致。',
    passwordChanged: '密码已修改。',
    companySignIn: '使用企业账号登录',
    signInWith: '使用 {{name}} 登录',
    orPassword: '或使用密码',
    companyAccount: '企业账号',
    attach: '绑定企业账号',
    attachHelp: '请先输入 Atrium 密码，再登录企业账号。绑定后，两种方式都可以登录此账号。',
    continue: '继续',
  },
};
