import type { FileView } from '@app/files/files.contract.js';
import { Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

const FEW_FILES = 5;

const plain = (text: string): string => text.normalize('NFKC').toLowerCase();

interface Props {
  files: FileView[];
  children: (found: FileView[]) => ReactNode;
}

/** Narrows a long list of files by words of their names and of their sheets' names. */
export function FileSearch({ files, children }: Props): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useInputState('');
  const words = plain(search).split(/\s+/);
  const found = files.filter(({ name, sheets }) =>
    words.every((word) => plain([name, ...sheets].join(' ')).includes(word)),
  );

  return (
    <>
      {(files.length > FEW_FILES || search) && (
        <TextInput
          type="search"
          leftSection={<Search />}
          aria-label={t('files.search')}
          placeholder={t('files.search')}
          value={search}
          onChange={setSearch}
        />
      )}
      {children(found)}
      {search && found.length === 0 && (
        <Text role="status" size="sm" c="dimmed" ta="center" py="md">
          {t('files.noMatch')}
        </Text>
      )}
    </>
  );
}
