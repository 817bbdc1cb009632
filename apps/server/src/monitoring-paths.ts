/** What probes and scrapers ask for. A worker answers these alone, and so does a server that is shutting down. */
export const isMonitoring = (path: string): boolean => /^\/(health(\/ready)?|metrics)\/?$/i.test(path);
