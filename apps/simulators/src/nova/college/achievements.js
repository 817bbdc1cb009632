import { addDays, morningOf } from './calendar.js';
import { Chance, named, numbered, times } from './chance.js';
import { SPECIAL_LABS, YES_NO } from './events.js';
import { STUDENTS } from './people.js';
import { CURRENT_YEAR_ID } from './teaching.js';
export const VERIFICATIONS = ['Initiated', 'Approved'];
export const OUTCOMES = ['Winner', 'Runner', 'Participated'];
export const SSIGS = named('Software', 'Embedded Systems');
export const ONLINE_COURSES = named('Python for Beginners', 'Cloud Basics', 'Technical Writing');
const TOPICS = ['Solar Dryer', 'Crop Monitor', 'Sign Reader', 'Flood Alarm', 'Smart Bin', 'Braille Tutor'];
export function activeStudents(students) {
  return students.filter(({ id }) => id === STUDENTS.demo || id === STUDENTS.other || id % 25 === 0);
}
export function makeAchievements(today, students, events) {
  const chance = new Chance(401);
  const past = events.filter((event) => event.start_date <= event.end_date && event.end_date < today);
  return numbered(
    students.flatMap((student) =>
      times(student.id === STUDENTS.demo ? 14 : chance.between(1, 6), () => {
        const event = chance.pick(past);
        return {
          students: student.id,
          event_category: event.event_category,
          student_activity_masters: event.id,
          from_date: event.start_date,
          to_date: event.end_date,
          mode_of_participate: event.location === 'ONLINE' ? 'online' : 'offline',
          iqac_verification: chance.pick(VERIFICATIONS),
          created_at: morningOf(event.end_date),
        };
      }),
    ),
  );
}
/** The reports and logs that students file, and the rows that those hang on. */
export class Paperwork {
  constructor(today, students, achievements) {
    this.today = today;
    this.students = students;
    this.achievements = achievements;
    this.chance = new Chance(402);
  }
  papers() {
    return this.reportsOn('Paper Presentation', [0, 1], (entry) => ({
      paper_title: `A Study of the ${this.chance.pick(TOPICS)}`,
      start_date: entry.from_date,
      end_date: entry.to_date,
      status: this.chance.pick(OUTCOMES),
    }));
  }
  projectContests() {
    return this.reportsOn('Competition', [0], (entry) => ({
      project_title: this.chance.pick(TOPICS),
      from_date: entry.from_date,
      to_date: entry.to_date,
    }));
  }
  technicalContests() {
    return this.reportsOn('Competition', [1], (entry) => ({
      event_title: `${this.chance.pick(TOPICS)} Challenge`,
      participated_as: this.chance.pick(['Individual', 'Team']),
      from_date: entry.from_date,
      to_date: entry.to_date,
      sponsorship_types: this.chance.pick(['Self', 'College']),
      status: this.chance.pick(OUTCOMES),
      winning_proof_name: `prize-${entry.id}.pdf`,
    }));
  }
  /** One for each student, as the parent of an internship or of a project's log. */
  parents(kind) {
    return numbered(
      this.students.map(({ id, roll_no }) => ({ name: `${kind} of ${roll_no}`, students: id })),
    );
  }
  internships() {
    return this.perStudent(1, (parent) => ({
      internship_trackers: parent,
      year_of_study: this.chance.pick(['I', 'II', 'III']),
      ssigs: this.chance.pick(SSIGS).id,
      special_labs: this.chance.pick(SPECIAL_LABS).id,
      sector: this.chance.pick(['Private', 'Government']),
      address_line_1: `${parent} Example Street`,
      address_line_2: null,
      city: this.chance.pick(['Chennai', 'Coimbatore', 'Madurai']),
      state: 'Tamil Nadu',
      postal_code: '000000',
      country: 'India',
      industry_website: `https://works${parent}.example`,
      industry_contact_details: `office@works${parent}.example`,
      referred_by: this.chance.pick(['Self', 'Faculty']),
      stipend_amount: this.chance.pick(['0', '5000', '10000']),
      is_aicte: this.chance.pick(YES_NO),
      full_document_name: `internship-${parent}.pdf`,
    }));
  }
  certificates() {
    return this.perStudent(3, (_parent, student) => {
      const start = addDays(this.today, -this.chance.between(100, 600));
      return {
        students: student.id,
        year_of_study: this.chance.pick(['I', 'II', 'III']),
        special_labs: this.chance.pick(SPECIAL_LABS).id,
        online_course: this.chance.pick(ONLINE_COURSES).id,
        course_type: this.chance.pick(['Self-paced', 'Proctored']),
        project_outcome: this.chance.pick(YES_NO),
        other_course_name: null,
        marks_available: this.chance.pick(YES_NO),
        course_exemption: this.chance.pick(YES_NO),
        course_start_date: start,
        course_end_date: addDays(start, 56),
        exam_date: addDays(start, 63),
        other_sponsorship_name: null,
      };
    });
  }
  projectLogs() {
    return this.perStudent(4, (parent, student, index) => ({
      student_project_details: parent,
      academic_years: CURRENT_YEAR_ID,
      semester: student.semester,
      week: index + 1,
      work_carried_out: `Built and tested part ${index + 1} of the ${this.chance.pick(TOPICS)}.`,
      project_guide_verification: this.chance.pick(VERIFICATIONS),
      verified_date: addDays(this.today, 7 * index - 30),
      guide_comments: this.chance.pick(['Good', 'Needs Improvement']),
    }));
  }
  /** Entries are dealt into three lots by id, so that some are left with no report. */
  reportsOn(category, lots, details) {
    const entries = this.achievements.filter(
      (entry) => entry.event_category === category && lots.includes(entry.id % 3),
    );
    return entries.map((entry, index) =>
      this.filed(index + 1, entry.students, { student_achievement_loggers: entry.id, ...details(entry) }),
    );
  }
  perStudent(count, details) {
    return this.students.flatMap((student, at) =>
      times(count, (index) =>
        this.filed(at * count + index + 1, student.id, details(at + 1, student, index)),
      ),
    );
  }
  filed(id, owner, details) {
    return {
      id,
      owner,
      ...details,
      original_proof_name: `original-${id}.pdf`,
      attested_proof_name: `attested-${id}.pdf`,
      proof: `proofs/${id}.txt`,
      iqac_verification: this.chance.pick(VERIFICATIONS),
      created_at: morningOf(addDays(this.today, -this.chance.between(1, 30))),
    };
  }
}
