import { AppError } from '@app/core';

export interface SettingFault {
  /** Starts with the setting's name, and never quotes a secret. */
  text: string;
  /** With all of these unset, the fault is gone. */
  names: readonly string[];
}

export class WrongSettings extends AppError {
  constructor(readonly faults: SettingFault[]) {
    const causes = faults.map(({ text }) => text).join('; ');
    super('bad_input', 'INVALID_SETTING', { en: `Wrong setting. ${causes}`, zh: `设置有误。${causes}` });
  }
}
