/** The largest bars, which are followed by "Other". */
export const TOP_BARS = 15;
/** "Other" is one of these. */
export const MAX_SLICES = 8;
export const MAX_COLORS = 12;
export const MAX_HEATMAP_SIDE = 30;

export const MAX_SCATTER_POINTS = 5000;
export const MAX_POINTS = 20_000;
