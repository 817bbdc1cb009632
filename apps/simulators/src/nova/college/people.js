import { Chance, cycle, named, numbered, times } from './chance.js';
/** Ids 1, 11 and 12 catch a client that looks for an id inside a string. */
export const DEPARTMENTS = numbered([
  { name: 'Computer Science and Engineering', code: 'CS', size: 812 },
  { name: 'Information Technology', code: 'IT', size: 236 },
  { name: 'Electronics and Communication Engineering', code: 'EC', size: 214 },
  { name: 'Electrical and Electronics Engineering', code: 'EE', size: 118 },
  { name: 'Mechanical Engineering', code: 'ME', size: 131 },
  { name: 'Civil Engineering', code: 'CE', size: 57 },
  { name: 'Biotechnology', code: 'BT', size: 73 },
  { name: 'Artificial Intelligence and Data Science', code: 'AD', size: 164 },
  { name: 'Artificial Intelligence and Machine Learning', code: 'AL', size: 96 },
  { name: 'Food Technology', code: 'FD', size: 23 },
  { name: 'Computer Science and Business Systems', code: 'CB', size: 61 },
  { name: 'Mechatronics', code: 'MC', size: 44 },
]);
export const STUDENT_STATUSES = named('Continuing', 'Discontinued');
export const DESIGNATIONS = ['Assistant Professor', 'Associate Professor', 'Professor'];
/** The ids of the students whom tests and the demo know. */
export const STUDENTS = {
  demo: 601,
  /** In another department and semester than the demo student. */
  other: 1401,
  /** Both are called Kavin Twinson. */
  namesake: 777,
  secondNamesake: 1902,
};
const CHOSEN = {
  [STUDENTS.demo]: { name: 'Asha Demostudent', semester: 5, student_statuses: 1 },
  [STUDENTS.other]: { name: 'Ravi Otherstudent', semester: 3, student_statuses: 1 },
  [STUDENTS.namesake]: { name: 'Kavin Twinson' },
  [STUDENTS.secondNamesake]: { name: 'Kavin Twinson' },
};
const GIVEN_NAMES =
  `Aarav Abinaya Anand Bhavana Charan Deepa Dinesh Divya Ezhil Farah Gokul Harini Ilango Imran
  Janani Jeeva Karthik Keerthi Lavanya Madhan Meena Mithra Naveen Nila Oviya Pavithra Pranav Rahul Ramya Rohit
  Sanjay Selvi Shreya Surya Swetha Tamil Tarun Uma Varun Vidya Yamini Yusuf Zara`.split(/\s+/);
const STEMS = ['Sample', 'Mock', 'Fable', 'Dummy', 'Fiction', 'Pretend', 'Example', 'Fake'];
const ENDINGS = ['raj', 'nathan', 'kumar', 'priya', 'vel', 'swamy', 'devi', 'murthy'];
const SURNAMES = STEMS.flatMap((stem) => ENDINGS.map((ending) => stem + ending));
/** The two lists' lengths share no factor, so no name comes twice in the first 2,752. */
function nameAt(index) {
  return `${cycle(GIVEN_NAMES, index)} ${cycle(SURNAMES, index)}`;
}
function mailOf(name, mark) {
  return `${name.replace(/ .*/, '')}.${mark}@college.example`.toLowerCase();
}
export function makeStudents(academicYear) {
  const chance = new Chance(101);
  const seats = DEPARTMENTS.flatMap((department) => times(department.size, (seat) => ({ department, seat })));
  return seats.map(({ department, seat }, index) => {
    const id = 501 + index;
    const drawn = {
      name: nameAt(index),
      semester: chance.pick([1, 3, 5, 7]),
      student_statuses: chance.oneIn(40) ? 2 : 1,
    };
    const student = { ...drawn, ...CHOSEN[id] };
    const batch = academicYear - (student.semester - 1) / 2;
    const rollNo = `0000${batch % 100}${department.code}${101 + seat}`;
    return {
      ...student,
      id,
      roll_no: rollNo,
      enroll_no: `EN${batch}${id}`,
      email: mailOf(student.name, rollNo.slice(4)),
      department: department.id,
      batch,
      degree_level: chance.oneIn(15) ? 'pg' : 'ug',
      branch_masters: department.id,
    };
  });
}
export function makeFaculties() {
  const chance = new Chance(102);
  const posts = DEPARTMENTS.flatMap(({ id, size }) => times(6 + Math.floor(size / 25), () => id));
  return posts.map((department, index) => {
    const name = nameAt(2300 + index);
    const employeeId = `FAC${1001 + index}`;
    return {
      id: index + 1,
      name,
      employee_id: employeeId,
      department,
      designation: chance.pick(DESIGNATIONS),
      email: mailOf(name, employeeId),
    };
  });
}
