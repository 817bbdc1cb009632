/** The English keys, less the singular forms that Chinese does without. */
export type Translation<Texts> = {
  [Key in keyof Texts as Exclude<Key, `${string}_one`>]: Texts[Key] extends string
    ? string
    : Translation<Texts[Key]>;
};
