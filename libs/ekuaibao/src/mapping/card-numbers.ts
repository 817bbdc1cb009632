const CARD_LIKE = /(?<![\d０-９.])[\d０-９]{4}(?:[ -]?[\d０-９]){8,}[xX]?/g;

/** Twelve digits or more are an account or an identity number. Two dates in a row are not. */
export function hideCardNumbers(text: string): string {
  return text.replace(CARD_LIKE, (digits) =>
    /^20\d\d-\d\d?-\d\d?[ -]/.test(digits) ? digits : '□'.repeat(4),
  );
}
