import { passwordSchema } from '@app/accounts/accounts.contract.js';
import { Settings, WrongSettings } from '@app/config';
import type { CheckResult } from '../ops.contract.js';

export type Findings = CheckResult['findings'];

interface ExaminedSettings {
  findings: Findings;
  /** Overrides that unset each wrong setting, so that the rest can be loaded. */
  unset: Record<string, string>;
}

export function examineSettings(): ExaminedSettings {
  const findings: Findings = [];
  const unset: Record<string, string> = {};
  for (;;) {
    try {
      const doubts = doubtsAbout(Settings.load(unset)).map((text) => ({ status: 'warning' as const, text }));
      if (findings.length === 0) findings.push({ status: 'ok', text: 'Every setting is well-formed.' });
      return { findings: [...findings, ...doubts], unset };
    } catch (error) {
      if (!(error instanceof WrongSettings)) throw error;
      // A fault that only comes of unsetting another setting is none of the user's.
      for (const { text } of error.faults.filter(({ names }) => !names.some((name) => name in unset)))
        findings.push({
          status: 'failed',
          text: `${text}. Correct it in .env or the environment. The checks below take it as unset.`,
        });
      for (const name of error.faults.flatMap(({ names }) => names)) unset[name] = '';
    }
  }
}

function doubtsAbout({ publicUrl, trustedProxies, adminPassword }: Settings): string[] {
  const doubts: string[] = [];
  if (publicUrl?.startsWith('https:') && trustedProxies === 0) {
    doubts.push(
      'PUBLIC_URL is https, so a proxy stands in front, and all users share its address in the audit log and the login throttle. Set TRUST_PROXY to the number of proxies.',
    );
  }
  const issue = passwordSchema.optional().safeParse(adminPassword).error?.issues[0];
  if (issue)
    doubts.push(`ADMIN_PASSWORD would stop a first start (${issue.message}). Change it, or unset it.`);
  return doubts;
}
