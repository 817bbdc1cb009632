/** Holds the language that the portal shows. Unlike a header, it also goes with event streams and plain links. */
export const LANGUAGE_COOKIE = 'atrium_language';
