// oidc-provider is slow to load, so only a dynamic import may lead to this file.

// On Node 20 it prints a warning as it loads. Its version is pinned, and our tests run it there.
const { warn } = console;
console.warn = (...parts: unknown[]): void => {
  if (!String(parts[0]).includes('Unsupported runtime')) warn(...parts);
};

export const { Provider, errors } = await import('oidc-provider').finally(() => {
  console.warn = warn;
});
