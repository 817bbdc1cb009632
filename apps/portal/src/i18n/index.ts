import type { Language } from '@app/core/core.contract.js';
import { LANGUAGE_COOKIE } from '@app/core/language-cookie.contract.js';
import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { queryClient } from '../api/query-client.js';
import type { Texts } from './texts/index.js';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: Texts };
  }
}

/** `auto` follows the browser. */
export type LanguageChoice = Language | 'auto';

/** Each in its own words, so that its speakers can find it. */
export const LANGUAGE_NAMES = { zh: '中文', en: 'English' };

const STORAGE_KEY = 'atrium.language';

export function currentLanguage(): Language {
  return i18next.language === 'zh' ? 'zh' : 'en';
}

export function languageChoice(): LanguageChoice {
  const stored = localStorage.getItem(STORAGE_KEY);
  return stored === 'en' || stored === 'zh' ? stored : 'auto';
}

export function chooseLanguage(choice: LanguageChoice): void {
  localStorage.setItem(STORAGE_KEY, choice);
  void followChoice();
}

/** Fetches the texts of the preferred language, and of no other, and shows them. */
export async function loadLanguage(): Promise<void> {
  const locale = preferredLocale();
  const bundle = await (locale === 'zh' ? import('./bundles/zh.js') : import('./bundles/en.js'));
  for (const texts of Object.values(bundle.default))
    i18next.addResourceBundle(locale.slice(0, 2), 'translation', texts);
  await i18next.changeLanguage(locale);
  document.documentElement.lang = locale === 'zh' ? 'zh-CN' : 'en';
  document.cookie = `${LANGUAGE_COOKIE}=${currentLanguage()}; path=/; samesite=lax`;
}

async function followChoice(): Promise<void> {
  // After an upgrade the other language's script is gone, and a fresh page knows the new one.
  await loadLanguage().catch(() => location.reload());
  // The server words such things as a file's notes and a document's state in the language of the request.
  await queryClient.invalidateQueries();
}

/** English keeps the browser's region, which decides how dates and numbers are written. */
function preferredLocale(): string {
  const wish = [languageChoice(), ...navigator.languages].find((tag) => /^(en|zh)\b/.test(tag));
  if (wish?.startsWith('zh')) return 'zh';
  return navigator.languages.find((tag) => /^en-[A-Z]{2}$/.test(tag)) ?? 'en';
}

// All tabs share the cookie, so all follow a switch in one of them.
addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY) void followChoice();
});

void i18next.use(initReactI18next).init({
  resources: {},
  // React escapes text by itself.
  interpolation: { escapeValue: false },
});
