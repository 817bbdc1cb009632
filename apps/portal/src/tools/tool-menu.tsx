import type { ToolCall } from '@app/analyst/tools.contract.js';
import type { FileView } from '@app/files/files.contract.js';
import { Button, Menu } from '@mantine/core';
import { ChartColumn, ListChecks, Sigma, Wrench } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ToolName } from './tool-fields.js';

const ToolDialog = lazy(async () => ({ default: (await import('./tool-dialog.js')).ToolDialog }));

const ITEMS = [
  { name: 'profiler', Icon: ListChecks },
  { name: 'statistics', Icon: Sigma },
  { name: 'chart', Icon: ChartColumn },
] as const;

export type RunTool = (call: ToolCall) => Promise<void>;

interface Props {
  files: FileView[];
  /** The table to begin with, among those of all the files. */
  firstTable: number;
  /** Why no tool can run yet. */
  obstacle: string | false;
  isBusy: boolean;
  onRun: RunTool;
}

export function ToolMenu({ files, firstTable, obstacle, isBusy, onRun }: Props): ReactNode {
  const { t } = useTranslation();
  const [tool, setTool] = useState<ToolName>();

  return (
    <>
      <Menu position="top-start" shadow="md">
        <Menu.Target>
          <Button variant="subtle" color="gray" size="compact-md" fz="sm" px={6} leftSection={<Wrench />}>
            {t('tools.menu')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown maw={260}>
          <Menu.Label>{obstacle || t('tools.noModel')}</Menu.Label>
          {ITEMS.map(({ name, Icon }) => (
            <Menu.Item
              key={name}
              leftSection={<Icon />}
              disabled={Boolean(obstacle) || isBusy}
              onClick={() => setTool(name)}
            >
              {t(`tools.names.${name}`)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {tool && (
        <Suspense>
          <ToolDialog
            tool={tool}
            files={files}
            firstTable={firstTable}
            onRun={onRun}
            onClose={() => setTool(undefined)}
          />
        </Suspense>
      )}
    </>
  );
}
