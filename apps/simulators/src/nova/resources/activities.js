import { OUTCOMES, VERIFICATIONS } from '../college/achievements.js';
import { CATEGORIES, LEVELS, YES_NO } from '../college/events.js';
import { SEMESTERS } from '../college/teaching.js';
import {
  belongsTo,
  computed,
  field,
  fields,
  labelledSelect,
  optionsOf,
  select,
  selectFilter,
} from './resource.js';
const EVENT_STATUSES = ['Active', 'Not-Active'];
export const events = {
  label: 'Student Activity Masters',
  title: (row) =>
    `Event Code: ${String(row.event_code)}, Event Name: ${String(row.event_name)}, Organizer: ${String(row.organizer)}`,
  fields: [
    ...fields('Number', 'maximum_count', 'applied_count'),
    computed('Balance Count', (row) => Number(row.maximum_count) - Number(row.applied_count)),
    ...fields('Text', 'event_code', 'event_name', 'organizer', 'web_url'),
    select('event_category', CATEGORIES),
    select('status', EVENT_STATUSES),
    ...fields('Date', 'start_date', 'end_date'),
    field('Number', 'duration'),
    field('Text', 'location'),
    select('event_level', LEVELS),
    ...fields('Text', 'state', 'country'),
    select('within_bit', YES_NO),
    belongsTo('special_lab', 'special-labs'),
    belongsTo('department', 'departments'),
    field('Text', 'competition_name'),
    field('Number', 'total_level_competition'),
    select('rewards_eligible', YES_NO),
    field('Text', 'winning_rewards', { asHtml: true }),
    {
      ...computed('Apply By Student', (row) =>
        row.applied_count === row.maximum_count ? '<span>Full</span>' : '<a href="#apply">Apply</a>',
      ),
      asHtml: true,
    },
    // BIP has filters on these three, and its lists do not show them.
    field('Number', 'participation_rewards', { detailOnly: true }),
    field('DateTime', 'created_at', { detailOnly: true }),
    field('DateTime', 'updated_at', { detailOnly: true }),
  ],
  search: ['id', 'event_code', 'event_name', 'organizer'],
  filterable: [
    ...['event_code', 'event_name', 'organizer', 'web_url', 'status', 'start_date', 'end_date', 'location'],
    ...['competition_name', 'rewards_eligible', 'participation_rewards', 'created_at', 'updated_at'],
  ],
  nova3Filters: [selectFilter('status', optionsOf(EVENT_STATUSES))],
};
export const achievements = {
  label: 'Student Achievement Loggers',
  fields: [
    belongsTo('students', 'students', 'Student'),
    select('event_category', CATEGORIES),
    belongsTo('student_activity_masters', 'student-activity-masters', 'Event'),
    ...fields('Date', 'from_date', 'to_date'),
    labelledSelect('mode_of_participate', { online: 'Online', offline: 'Offline' }),
    field('Badge', 'iqac_verification', { name: 'IQAC Verification' }),
    field('DateTime', 'created_at'),
  ],
  filterable: ['created_at'],
  owner: 'students',
};
const LOGGER = belongsTo('student_achievement_loggers', 'student-achievement-loggers', 'Achievement');
const PROOFS = fields('Text', 'original_proof_name', 'attested_proof_name');
const TAIL = [select('iqac_verification', VERIFICATIONS), field('DateTime', 'created_at')];
const YEAR_OF_STUDY = select('year_of_study', ['I', 'II', 'III', 'IV'], 'Enum');
const SPECIAL_LAB = belongsTo('special_labs', 'special-labs', 'Special Lab');
/** All that is known of a report's fields is its filters, so each field has one. */
function report(label, known) {
  return {
    label,
    fields: [...known, field('File', 'proof')],
    filterable: known.map(({ attribute }) => attribute),
    owner: 'owner',
  };
}
export const papers = report('Student Paper Presentation Reports', [
  LOGGER,
  field('Text', 'paper_title'),
  ...fields('Date', 'start_date', 'end_date'),
  select('status', OUTCOMES),
  ...PROOFS,
  ...TAIL,
]);
export const projectContests = report('Student Project Competition Reports', [
  LOGGER,
  field('Text', 'project_title'),
  ...fields('Date', 'from_date', 'to_date'),
  ...TAIL,
]);
export const technicalContests = report('Student Technical Competition Reports', [
  LOGGER,
  field('Text', 'event_title'),
  select('participated_as', ['Individual', 'Team']),
  ...fields('Date', 'from_date', 'to_date'),
  select('sponsorship_types', ['Self', 'College']),
  select('status', OUTCOMES),
  field('Text', 'winning_proof_name'),
  ...PROOFS,
  ...TAIL,
]);
export const internships = report('Internship Reports', [
  belongsTo('internship_trackers', 'internship-trackers', 'Internship'),
  YEAR_OF_STUDY,
  belongsTo('ssigs', 'ssigs', 'SSIG'),
  SPECIAL_LAB,
  select('sector', ['Private', 'Government']),
  ...fields('Text', 'address_line_1', 'address_line_2', 'city', 'state', 'postal_code', 'country'),
  ...fields('Text', 'industry_website', 'industry_contact_details'),
  select('referred_by', ['Self', 'Faculty']),
  select('stipend_amount', ['0', '5000', '10000'], 'Enum'),
  select('is_aicte', YES_NO),
  field('Text', 'full_document_name'),
  ...PROOFS,
  ...TAIL,
]);
export const certificates = report('Student Online Courses', [
  belongsTo('students', 'students', 'Student'),
  YEAR_OF_STUDY,
  SPECIAL_LAB,
  belongsTo('online_course', 'online-courses'),
  select('course_type', ['Self-paced', 'Proctored']),
  select('project_outcome', YES_NO),
  field('Text', 'other_course_name'),
  select('marks_available', YES_NO),
  select('course_exemption', YES_NO, 'Enum'),
  ...fields('Date', 'course_start_date', 'course_end_date', 'exam_date'),
  field('Text', 'other_sponsorship_name'),
  ...PROOFS,
  ...TAIL,
]);
export const projectLogs = report('Student Project Implementation Details', [
  belongsTo('student_project_details', 'student-project-details', 'Project'),
  belongsTo('academic_years', 'academic-years', 'Academic Year'),
  select('semester', SEMESTERS),
  select('week', [1, 2, 3, 4]),
  field('Textarea', 'work_carried_out'),
  select('project_guide_verification', VERIFICATIONS),
  field('Date', 'verified_date'),
  select('guide_comments', ['Good', 'Needs Improvement']),
  field('DateTime', 'created_at'),
]);
