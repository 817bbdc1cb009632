// Loaded into a server before its own code. Its clock starts at the time `at` in this file's address, and runs on.
const realNow = Date.now;
const shift = Number(new URL(import.meta.url).searchParams.get('at')) - realNow();

Date.now = () => realNow() + shift;
globalThis.Date = new Proxy(Date, {
  construct: (target, given, subclass) =>
    Reflect.construct(target, given.length > 0 ? given : [Date.now()], subclass),
});
