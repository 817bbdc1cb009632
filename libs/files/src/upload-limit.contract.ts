// Apart from the schemas, so that `atrium inspect` does not load zod.
export const MAX_UPLOAD_BYTES = 52_428_800;
