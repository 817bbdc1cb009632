const STYLE = `body{font:15px/1.5 system-ui;margin:2rem auto;max-width:70rem;padding:0 1rem}
td,th{padding:.2rem .8rem;text-align:left;vertical-align:top}code{overflow-wrap:anywhere;user-select:all}
header{background:#fff3bf;padding:.5rem 1rem}`;
export function json(body, status = 200, headers = {}) {
  return { status, body: JSON.stringify(body), headers: { 'content-type': 'application/json', ...headers } };
}
export function html(title, content, status = 200) {
  const body = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>${escapeHtml(title)}</title><style>${STYLE}</style></head>
<body><header>A simulated college portal. Every person and event is made up.</header>
${content}
</body></html>`;
  return { status, body, headers: { 'content-type': 'text/html; charset=UTF-8' } };
}
export function redirect(location, status = 302) {
  return { status, body: '', headers: { location } };
}
export function escapeHtml(text) {
  const entities = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": '#039' };
  return text.replace(/[&<>"']/g, (character) => `&${entities[character]};`);
}
