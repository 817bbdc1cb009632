import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useSearchParams } from 'react-router';
import { Page } from '../shell/page.js';
import { useSheet } from '../sheet/use-sheet.js';
import { WithSheet } from '../sheet/with-sheet.js';
import { FileComposer } from './file-composer.js';
import { FileSuggestions } from './file-suggestions.js';
import { NotConnected } from './not-connected.js';
import { SampleOffer } from './sample-offer.js';
import { useFileChoice } from './use-file-choice.js';
import { useStart } from './use-start.js';
import { Welcome } from './welcome.js';

export function ChatPage(): ReactNode {
  const { key, search } = useLocation();
  // A link to a file begins with that file, whatever was chosen before.
  return <NewChat key={key} name={search ? `new.${key}${search}` : 'new'} />;
}

function NewChat({ name }: { name: string }): ReactNode {
  const { t } = useTranslation();
  const [search] = useSearchParams();
  const files = useFileChoice(name, search.getAll('file').map(Number));
  const sheet = useSheet(files.chosen);
  const internalOnly = files.chosen.some((file) => file.internal_only);
  const { ask, runTool } = useStart(internalOnly, files.forget);

  return (
    <Page title={t('chat.new')} internalOnly={internalOnly}>
      <WithSheet sheet={sheet}>
        <Welcome title={t('chat.welcome')} promise={t('chat.promise')}>
          <FileComposer
            files={files}
            sheet={sheet}
            onSend={async (message) => ask(message, files.chosen, await sheet.activeTable())}
            onRunTool={(call) => runTool(call, files.chosen)}
          />
          <FileSuggestions sheet={sheet} onAsk={(question, table) => ask(question, files.chosen, table)} />
          <SampleOffer files={files} onAsk={ask} />
          <NotConnected internalOnly={internalOnly} />
        </Welcome>
      </WithSheet>
    </Page>
  );
}
