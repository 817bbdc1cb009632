const ALWAYS_CODE =
  /\b(phone|tel|telephone|mobile|fax|zip|zipcode|postcode|postal code|isbn|ean|barcode|iban|ssn)( no| number)?$|(电话|手机|传真|身份证|邮编|邮政编码|条码|[账帐卡税]号)(号码?)?$/;
const OFTEN_CODE =
  /\b(id|no|code|sku|ref|(order|invoice|account|serial|card|part|tracking) (number|num))$|[号码#]$/;
const DATE = /\b(date|day|time|timestamp|dob|birthday)$|^date\b|(日期?|时间)$/;
const MONTH = /\b(month|period|date)$|(月份?|期间|账期|日期|时间)$/;
const VERSION = /\b(version|release|section|clause|wbs)$|(版本|章节|条款)$/;

function wordsOf(header: string): string {
  return header
    .replace(/(?<=[a-z])(?=[A-Z])|[_.]/g, ' ')
    .trim()
    .toLowerCase();
}

export const namesCodes = (header: string): boolean =>
  [ALWAYS_CODE, OFTEN_CODE].some((hint) => hint.test(wordsOf(header)));

export const namesDates = (header: string): boolean => DATE.test(wordsOf(header));

/** Whether whole numbers name things. A short running number stays a number, so that it sorts as one. */
export function areCodes(header: string, sample: string[]): boolean {
  if (areDotted(header, sample)) return true;
  if (!sample.every((text) => /^\d+$/.test(text))) return false;
  if (ALWAYS_CODE.test(wordsOf(header))) return sample.some(({ length }) => length >= 5);
  const lengths = new Set(sample.map(({ length }) => length));
  if (OFTEN_CODE.test(wordsOf(header))) return Math.max(...lengths) >= (lengths.size === 1 ? 4 : 10);
  // Chinese mobile numbers, under a header such as 联系方式.
  return sample.every((text) => /^1[3-9]\d{9}$/.test(text)) && /联系|contact/i.test(header);
}

/** As numbers, the months 2025.1 and 2025.10 would be one, and so would the versions 1.1 and 1.10. */
function areDotted(header: string, sample: string[]): boolean {
  const words = wordsOf(header);
  if (MONTH.test(words)) return sample.every((text) => /^(19|20)\d\d\.(0?[1-9]|1[0-2])$/.test(text));
  return (
    (VERSION.test(words) || OFTEN_CODE.test(words)) &&
    sample.some((text) => /^\d+\.[1-9]0$/.test(text) && sample.includes(text.slice(0, -1)))
  );
}
