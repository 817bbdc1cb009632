/** The prefix of a table's name is for queries, and means nothing to a reader. */
export const tableLabel = (name: string): string => name.replace(/^df_/, '');
