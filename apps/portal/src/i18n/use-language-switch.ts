import { useQueryClient } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { chooseLanguage } from './index.js';

/** The other language, named in its own words so that its speakers can find it. */
export function useLanguageSwitch(): { label: string; toggle: () => void } {
  const queryClient = useQueryClient();
  const other = useTranslation().i18n.language === 'zh' ? 'en' : 'zh';
  return {
    label: { en: 'English', zh: '中文' }[other],
    // The server words such things as a file's notes and a document's state in the language of the request.
    toggle: () => void chooseLanguage(other).then(() => queryClient.invalidateQueries()),
  };
}
