import { Settings } from '@app/config';
import type { CheckResult } from '../ops.contract.js';
import { examineDataFolder } from './data-folder.js';
import { examineSettings } from './settings-findings.js';
import { copyKeyFile, examineDatabase, WITHOUT_DATA } from './stored-data.js';

/**
 * The checks of what Atrium needs in order to start, which therefore cannot be registered ones. It also returns the
 * settings of a stand-in that does start, in `scratchFolder`, on which the registered checks can run.
 */
export async function examineInstallation(
  scratchFolder: string,
): Promise<{ checks: CheckResult[]; standIn: Settings }> {
  const { findings, unset } = examineSettings();
  const { dataDir, databaseUrl, mcp } = Settings.load(unset);
  const inScratch = { ...unset, DATA_DIR: scratchFolder };
  const standIn = Settings.load({ ...inScratch, DATABASE_URL: '', MCP_SERVERS_FILE: mcp.serversFile });
  // Connecting makes the data folder, which from the wrong directory would be a second, empty one.
  const real = Settings.load(databaseUrl ? inScratch : unset);
  await copyKeyFile(dataDir, standIn);

  const checks = [
    { name: 'settings', findings },
    { name: 'data folder', findings: examineDataFolder(dataDir) },
    {
      name: 'database',
      findings: 'DATABASE_URL' in unset ? [WITHOUT_DATA] : await examineDatabase(real, standIn, dataDir),
    },
  ];
  return { checks, standIn };
}
