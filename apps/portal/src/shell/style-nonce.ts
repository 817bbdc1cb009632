/** The content security policy lets a `<style>` element apply only if it has this. */
export const styleNonce = document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.nonce ?? '';

// Where the scroll lock of Mantine's dialogs looks for it.
Object.assign(window, { __webpack_nonce__: styleNonce });
