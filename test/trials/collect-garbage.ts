// Loaded into the server of the endurance trial.
process.on('SIGUSR2', () => {
  globalThis.gc!();
  console.error(`heap ${process.memoryUsage().heapUsed}`);
});
