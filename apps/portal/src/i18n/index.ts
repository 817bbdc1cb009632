import type { Language } from '@app/core/core.contract.js';
import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import type * as admin from './texts/admin.js';
import { en, zh } from './texts/index.js';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en & typeof admin.en };
  }
}

const STORAGE_KEY = 'atrium.language';

export function currentLanguage(): Language {
  return i18next.language === 'zh' ? 'zh' : 'en';
}

export async function chooseLanguage(language: Language): Promise<void> {
  localStorage.setItem(STORAGE_KEY, language);
  await i18next.changeLanguage(language);
}

function preferredLanguage(): string {
  const wishes = [localStorage.getItem(STORAGE_KEY) ?? '', ...navigator.languages];
  return wishes.find((tag) => /^(en|zh)\b/.test(tag))?.slice(0, 2) ?? 'en';
}

i18next.on('languageChanged', (language) => {
  document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
});

void i18next.use(initReactI18next).init({
  lng: preferredLanguage(),
  resources: { en: { translation: en }, zh: { translation: zh } },
  // React escapes text by itself.
  interpolation: { escapeValue: false },
});
