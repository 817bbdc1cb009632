// Runs in Atrium's pages, and carries their two messages to the extension and its answer back.
window.addEventListener('message', async ({ source, data }) => {
  if (source !== window || !['atrium-bip:ask', 'atrium-bip:pair'].includes(data?.type)) return;
  window.postMessage(await chrome.runtime.sendMessage(data), location.origin);
});
