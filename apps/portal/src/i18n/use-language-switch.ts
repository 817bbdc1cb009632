import { useTranslation } from 'react-i18next';
import { chooseLanguage, LANGUAGE_NAMES } from './index.js';

/** Offers the other language. */
export function useLanguageSwitch(): { label: string; toggle: () => void } {
  const other = useTranslation().i18n.language === 'zh' ? 'en' : 'zh';
  return { label: LANGUAGE_NAMES[other], toggle: () => chooseLanguage(other) };
}
