import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useSearchParams } from 'react-router';
import { Page } from '../shell/page.js';
import { FileComposer } from './file-composer.js';
import { SampleOffer } from './sample-offer.js';
import { useFileChoice } from './use-file-choice.js';
import { useStart } from './use-start.js';
import { Welcome } from './welcome.js';

export function ChatPage(): ReactNode {
  return <NewChat key={useLocation().key} />;
}

function NewChat(): ReactNode {
  const { t } = useTranslation();
  const [search] = useSearchParams();
  const files = useFileChoice(search.getAll('file').map(Number));
  const internalOnly = files.chosen.some((file) => file.internal_only);
  const { ask, runTool } = useStart(internalOnly);

  return (
    <Page title={t('chat.new')} internalOnly={internalOnly}>
      <Welcome title={t('chat.welcome')} promise={t('chat.promise')}>
        <FileComposer
          files={files}
          onSend={(message) => ask(message, files.chosen)}
          onRunTool={(call) => runTool(call, files.chosen)}
        />
        <SampleOffer files={files} onAsk={ask} />
      </Welcome>
    </Page>
  );
}
