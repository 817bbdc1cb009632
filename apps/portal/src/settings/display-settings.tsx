import { type MantineColorScheme, SegmentedControl, useMantineColorScheme } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { chooseLanguage, LANGUAGE_NAMES, type LanguageChoice, languageChoice } from '../i18n/index.js';
import { Section, Setting } from './setting.js';

const THEMES = ['auto', 'light', 'dark'] as const;

export function DisplaySettings(): ReactNode {
  const { t } = useTranslation();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Section title={t('settings.display')}>
      <Setting name={t('settings.language')}>
        <SegmentedControl<LanguageChoice>
          aria-label={t('settings.language')}
          data={[
            { value: 'auto', label: t('settings.browserLanguage') },
            { value: 'zh', label: LANGUAGE_NAMES.zh },
            { value: 'en', label: LANGUAGE_NAMES.en },
          ]}
          value={languageChoice()}
          onChange={chooseLanguage}
        />
      </Setting>
      <Setting name={t('settings.theme')}>
        <SegmentedControl<MantineColorScheme>
          aria-label={t('settings.theme')}
          data={THEMES.map((value) => ({ value, label: t(`settings.themes.${value}`) }))}
          value={colorScheme}
          onChange={setColorScheme}
        />
      </Setting>
    </Section>
  );
}
