export const POLICY_HEADER = 'Content-Security-Policy';

/**
 * Nothing comes from another origin, and no script is inline. `styleElements` says which `<style>` may apply. There is
 * no `upgrade-insecure-requests`, since an intranet often has plain HTTP.
 */
export function contentPolicy(styleElements = ''): string {
  return [
    "default-src 'self'",
    "script-src 'self'",
    `style-src 'self' ${styleElements}`.trim(),
    // Plotly and KaTeX place what they draw by `style` attributes, which cannot carry a nonce.
    "style-src-attr 'unsafe-inline'",
    // Plotly saves a chart as a picture by way of a blob.
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ].join('; ');
}
