import installation from './installation.js';
import { TEXTS } from './texts.js';

const language = navigator.language.startsWith('zh') ? 'zh' : 'en';
const texts = TEXTS[language];
const element = (id) => document.getElementById(id);

async function render() {
  const { status = { state: 'unpaired', at: Date.now() } } = await chrome.storage.local.get('status');
  element('state').textContent = texts[status.state];
  element('checked').textContent = texts.checked + new Date(status.at).toLocaleString(navigator.language);
}

document.documentElement.lang = language;
for (const id of ['send', 'atrium', 'portal']) element(id).textContent = texts[id];
element('atrium').href = `${installation.atrium}/college/connect`;
element('portal').href = installation.portal;
element('send').addEventListener('click', () => chrome.runtime.sendMessage({ type: 'atrium-bip:send' }));
chrome.storage.local.onChanged.addListener(render);
await render();
