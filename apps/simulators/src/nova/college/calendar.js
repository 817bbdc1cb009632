export const TIME_ZONE = 'Asia/Kolkata';
export const UTC_OFFSET = '+05:30';
const DAY_MS = 86_400_000;
export function todayAtCollege() {
  return new Date().toLocaleDateString('sv', { timeZone: TIME_ZONE });
}
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}
export function morningOf(date) {
  return `${date}T09:30:00${UTC_OFFSET}`;
}
/** The year in which the date's academic year began, in June. */
export function academicYearOf(date) {
  return Number(date.slice(0, 4)) - (Number(date.slice(5, 7)) < 6 ? 1 : 0);
}
