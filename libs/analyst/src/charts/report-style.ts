/** The page is as wide as a printed A4 sheet's text, so charts print as they were drawn. */
export const REPORT_STYLE = `
body { max-width: 700px; margin: 40px auto; padding: 0 16px; color: #1f2328; background: #fff; overflow-wrap: anywhere;
  font: 15px/1.7 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
header { margin-bottom: 24px; padding-bottom: 12px; border-bottom: 2px solid #0f766e; }
header h1 { margin: 0 0 6px; font-size: 22px; line-height: 1.4; white-space: pre-wrap; }
header p, small { margin: 0; color: #626a73; font-size: 13px; }
h1, h2, h3, h4, h5, h6 { margin: 24px 0 8px; font-size: 17px; font-weight: 600; break-after: avoid; }
section > h2 { margin-top: 40px; padding-top: 16px; border-top: 1px solid #e1e4e8; }
section h3 { font-size: 14px; }
.chart { margin: 24px 0; break-inside: avoid; }
table { display: block; max-width: 100%; margin: 12px 0; overflow-x: auto; border-collapse: collapse;
  font-size: 13px; font-variant-numeric: tabular-nums; overflow-wrap: normal; word-break: keep-all; }
th, td { padding: 4px 14px; border-bottom: 1px solid #e1e4e8; }
th { background: #f6f7f8; font-weight: 600; }
th:not([align]) { text-align: left; }
tr { break-inside: avoid; }
pre { padding: 10px 12px; border-radius: 6px; background: #f6f7f8; white-space: pre-wrap; }
code { font: 12px/1.5 ui-monospace, Consolas, monospace; }
blockquote { margin: 12px 0; padding-left: 14px; border-left: 2px solid #e1e4e8; }
mark { padding: 1px 4px; border-radius: 4px; background: #ffc078; font-weight: 600; }
@page { margin: 16mm 12mm; }
@media print {
  body { margin: 0 auto; padding: 0; print-color-adjust: exact; }
  table { display: table; overflow-wrap: anywhere; }
  .modebar-container { display: none; }
}`;
