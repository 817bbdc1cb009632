/** What Atrium knows of BIP beyond what the portal says of itself. docs/reference/bip-questions.md tells how to edit it. */
export interface RegisteredResource {
  key: string;
  /** What an answer calls its records. */
  noun?: Noun;
  /** For the model, which chooses among resources by it. */
  description: string;
  /** What people call its records, in the singular. */
  words: string[];
  /** Words that point to it, as "competitions" does to events. With an `owner`, only in a question about the user. */
  hints?: string[];
  fields: Record<string, RegisteredField>;
  /** The fields that tell one record from another, its name first. */
  namedBy?: string[];
  /** Where "in March" and "in Chennai" are looked for. */
  dateField?: string;
  placeField?: string;
  /** Fields whose whole value is a place. They are tried before `placeField`. */
  regionFields?: string[];
  /** The relations that lead from a record to its student. */
  owner?: string[];
  /** Short enough to be read whole, to match names against. */
  short?: boolean;
  terms?: RegisteredTerm[];
  /** Each holds unless the question has a condition on the same field. */
  defaults?: RegisteredFilter[];
}

/** The Chinese begins with its measure word, which is one character. */
export interface Noun {
  one: string;
  many: string;
  zh: string;
}

export interface RegisteredField {
  /** Other names than its attribute and its label. */
  words?: string[];
  /** For the model. */
  about?: string;
  /** Known values, each with other words for it. */
  values?: Record<string, string[]>;
  /** What an answer calls the records that have one of these values. */
  nouns?: Record<string, Noun>;
  /** The resource whose ids it holds, where the portal does not say so. */
  related?: string;
}

export interface RegisteredFilter {
  field: string;
  op: 'is' | 'at_least' | 'at_most';
  value: string;
}

/** A word that stands for filters. */
export interface RegisteredTerm {
  words: string[];
  filters: RegisteredFilter[];
  /** Its filters on today are left out when the question has dates of its own. */
  datesGiveWay?: boolean;
  /** What the answer says of it. */
  note?: { en: string; zh: string };
}

/** The resources and fields behind "me" and "faculties teaching me". */
export const BIP_ROLES = {
  students: { key: 'students', email: 'email', rollNumber: 'roll_no' },
  faculties: { key: 'faculties' },
  departments: { key: 'departments' },
  teaching: {
    key: 'academic-course-faculty-mappings',
    course: 'academic_courses',
    year: 'academic_years',
    semester: 'student_semester',
    /** Each field of a mapping, with the student's field that it must equal. */
    classOf: { student_department_id: 'department', student_semester: 'semester' },
  },
  /** The month in which an academic year begins. */
  firstMonth: 6,
} as const;

/** Asked for often, and in no known resource. */
export const BIP_UNCOVERED: { en: string; zh: string; words: string[] }[] = [
  {
    en: 'marks',
    zh: '成绩',
    words: list('mark, grade, gpa, cgpa, sgpa, exam result, arrear, 成绩, 分数, 绩点'),
  },
  { en: 'attendance', zh: '考勤', words: list('attendance, absent, absence, 考勤, 出勤, 缺勤') },
  { en: 'fees', zh: '学费', words: list('fee, tuition, 学费, 缴费') },
  { en: 'timetables', zh: '课表', words: list('timetable, class schedule, 课表, 课程表') },
];

/** Chinese for the words with which departments' names begin. */
export const BIP_CHINESE_NAMES: Record<string, string[]> = {
  aeronautical: list('航空, 航空工程'),
  agricultur: list('农业, 农业工程'),
  'artificial intelligence': ['人工智能'],
  biomedical: list('生物医学, 生物医学工程'),
  biotechnology: ['生物技术'],
  civil: list('土木, 土木工程'),
  computer: list('计算机, 计算机科学'),
  electrical: list('电气, 电气工程'),
  electronics: list('电子, 电子工程'),
  food: list('食品, 食品技术'),
  'information technology': ['信息技术'],
  mechanical: list('机械, 机械工程'),
  mechatronics: ['机电'],
};

function list(words: string): string[] {
  return words.split(', ');
}

function noun(one: string, zh: string, many = `${one}s`): Noun {
  return { one, many, zh };
}

function plain(names: string): Record<string, RegisteredField> {
  return Object.fromEntries(list(names).map((name) => [name, {}]));
}

function yearOfStudy(words: string, earlierYears: number): RegisteredTerm {
  return {
    words: list(words),
    filters: [
      { field: 'semester', op: 'at_least', value: String(2 * earlierYears + 1) },
      { field: 'semester', op: 'at_most', value: String(2 * earlierYears + 2) },
    ],
  };
}

const DEPARTMENT = { words: list('department, dept, 系, 院系, 部门, 专业, 学院') };
const SEMESTER = { words: list('semester, sem, 学期') };
const NAME = { words: list('姓名, 名字, 名称') };
const EMAIL = { words: list('mail, mail id, email id, email address, 邮箱, 电子邮件') };
const STATUS = {
  words: ['状态'],
  values: { Active: list('有效, 启用'), 'Not-Active': list('inactive, 无效, 停用') },
};
const CATEGORY = {
  words: list('category, type, kind, 类别, 类型'),
  values: {
    Competition: list('contest, 比赛, 竞赛'),
    'Paper Presentation': list('论文报告, 论文展示'),
    'Events-Attended': [],
  },
};
const VERIFICATION = {
  words: list('verification, verification status, status, 审核状态, 状态'),
  values: {
    Initiated: list('pending, 待审核'),
    Approved: list('verified, 已批准, 已通过, 通过, 批准'),
    Rejected: list('驳回, 被拒'),
  },
};
const THROUGH_LOGGER = ['student_achievement_loggers', 'students'];

export const BIP_REGISTRY: RegisteredResource[] = [
  {
    key: 'students',
    noun: noun('student', '名学生'),
    description: 'The directory of students.',
    words: list('student, strength, 学生, 同学'),
    namedBy: list('name, roll_no, enroll_no, email'),
    hints: list('my class, my classmate, 我们班'),
    owner: [],
    fields: {
      name: NAME,
      roll_no: { words: list('roll number, roll, register number, 学号') },
      enroll_no: { words: list('enrollment number, enrolment number') },
      email: EMAIL,
      department: DEPARTMENT,
      batch: { words: list('joined, admitted, 届, 级, 入学') },
      semester: SEMESTER,
      degree_level: {
        words: list('degree, 学位'),
        values: { UG: list('undergraduate, 本科'), PG: list('postgraduate, 研究生') },
      },
      student_statuses: {
        words: list('status, 状态'),
        values: { Continuing: ['在读'], Discontinued: ['退学'] },
      },
      branch_masters: { words: ['branch'] },
    },
    terms: [
      {
        words: list('my class, my classmate, 我们班'),
        filters: ['department', 'semester'].map((field) => ({ field, op: 'is', value: 'my' })),
        note: {
          en: 'Your class is taken to be your department and semester, you included.',
          zh: '“我们班”按你的院系和学期计，包括你本人。',
        },
      },
      ...[
        'first year, 1st year, 1st yr, I year, fresher, 大一',
        'second year, 2nd year, 2nd yr, II year, 大二',
        'third year, 3rd year, 3rd yr, III year, 大三',
        'fourth year, 4th year, 4th yr, IV year, final year, 大四',
      ].map(yearOfStudy),
    ],
  },
  {
    key: 'faculties',
    noun: noun('faculty member', '位教师'),
    description: 'The directory of teaching staff. It does not say who teaches what.',
    words: list('faculty, faculty member, teacher, staff, staff member, 老师, 教师, 教职工'),
    hints: list('professor, prof, 教授'),
    namedBy: list('name, employee_id, email'),
    fields: {
      name: NAME,
      employee_id: { words: list('staff id, 工号') },
      email: EMAIL,
      department: DEPARTMENT,
      designation: {
        words: list('职称'),
        values: {
          Professor: list('prof, 教授'),
          'Associate Professor': list('associate prof, assoc prof, assoc professor, 副教授'),
          'Assistant Professor': list('assistant prof, asst prof, asst professor, 助理教授'),
        },
      },
    },
  },
  {
    key: 'student-activity-masters',
    noun: noun('event', '场活动'),
    description: 'The catalogue of events that students can enter. Each round of a contest is a record.',
    words: list('event, activity, 活动'),
    hints: list('competition, contest, paper presentation, 比赛, 竞赛, 论文报告'),
    namedBy: list('event_name, event_code'),
    dateField: 'start_date',
    placeField: 'organizer',
    regionFields: list('state, country'),
    fields: {
      event_name: { words: list('name, 名称') },
      event_code: { words: list('code, 编号') },
      event_category: {
        ...CATEGORY,
        nouns: {
          Competition: noun('competition', '场比赛'),
          'Paper Presentation': noun('paper presentation', '场论文报告'),
        },
      },
      status: STATUS,
      organizer: {
        words: list('organiser, organized, organised, organizes, hosted, conducted, 主办方, 主办'),
        about: 'also holds the town: use "contains"',
      },
      location: {
        words: list('mode, 形式'),
        about: 'a mode, never a place',
        values: {
          ONLINE: list('virtual, 线上, 在线'),
          OFFLINE: list('in person, 线下'),
          'DUAL MODE': ['dual'],
          'HYBRID MODE': list('hybrid, 混合'),
          'NOT YET ANNOUNCED': [],
        },
      },
      event_level: {
        words: list('level, 级别'),
        values: { National: list('国家级, 全国'), 'Inter National': list('国际, 国际级') },
      },
      start_date: { words: list('start, starting, started, begin, beginning, 开始, 开始日期') },
      end_date: { words: list('end, ending, ended, 结束, 结束日期') },
      maximum_count: { words: list('capacity, 名额'), about: 'seats in all' },
      applied_count: { words: list('applicant, application, participant, 报名人数'), about: 'seats taken' },
      web_url: { words: list('website, link, url, 网址') },
      department: DEPARTMENT,
      ...plain('duration, state, country, within_bit, competition_name, rewards_eligible, winning_rewards'),
    },
    terms: [
      {
        words: list(
          'open, available, open for registration, i can apply, can i apply, 开放, 可报名, 可以报名',
        ),
        filters: [
          { field: 'status', op: 'is', value: 'Active' },
          { field: 'end_date', op: 'at_least', value: 'today' },
        ],
        datesGiveWay: true,
        note: {
          en: '"Open" means that the status is Active, on the dates stated. Events whose seats are all taken are included.',
          zh: '“开放”指在所述日期内状态为 Active，名额已满的活动也计算在内。',
        },
      },
      {
        words: list('upcoming, coming up, future, 即将开始, 即将举行'),
        filters: [{ field: 'start_date', op: 'at_least', value: 'today' }],
      },
      {
        words: list('ongoing, in progress, going on, 进行中, 正在进行'),
        filters: [
          { field: 'start_date', op: 'at_most', value: 'today' },
          { field: 'end_date', op: 'at_least', value: 'today' },
        ],
      },
      {
        words: list('within bit, inside bit, inside college, 校内'),
        filters: [{ field: 'within_bit', op: 'is', value: 'Yes' }],
      },
      {
        words: list('outside bit, outside college, 校外'),
        filters: [{ field: 'within_bit', op: 'is', value: 'No' }],
      },
    ],
  },
  {
    key: 'student-achievement-loggers',
    noun: noun('achievement', '项成就'),
    description:
      "Students' achievements and participation: one entry for each event that a student took part in.",
    words: list(
      'achievement, achievement logger, achievement entry, logger, entry, participation, 成就, 参赛记录, 参与记录',
    ),
    hints: list(
      'event, activity, competition, contest, paper presentation, participate, participated, attend, attended, take part, took part, taken part, logged, 活动, 比赛, 竞赛, 参加, 参与',
    ),
    dateField: 'from_date',
    owner: ['students'],
    fields: {
      students: {},
      student_activity_masters: { words: ['event name'], about: 'the event' },
      event_category: CATEGORY,
      mode_of_participate: { words: list('mode, 形式'), values: { Online: ['线上'], Offline: ['线下'] } },
      iqac_verification: VERIFICATION,
      ...plain('from_date, to_date'),
    },
  },
  {
    key: 'academic-course-faculty-mappings',
    noun: noun('teaching assignment', '项授课安排'),
    description: 'Who teaches which course to which departments and semester.',
    words: list('course, subject, mapping, course mapping, course faculty mapping, 课程, 课'),
    fields: {
      faculties: {},
      academic_courses: { about: 'the course' },
      academic_years: { words: list('academic year, 学年'), about: 'the current one unless given' },
      student_department_id: { ...DEPARTMENT, related: 'departments' },
      student_semester: SEMESTER,
      status: STATUS,
    },
    defaults: [
      { field: 'status', op: 'is', value: 'Active' },
      { field: 'academic_years', op: 'is', value: 'current' },
    ],
  },
  {
    key: 'academic-feedbacks',
    noun: noun('feedback entry', '条反馈', 'feedback entries'),
    description: "Students' feedback on courses, for each test period.",
    words: list('feedback, academic feedback, course feedback, feedback entry, 反馈, 评教'),
    owner: ['students'],
    fields: {
      academic_course_faculty_mappings: { about: 'the course and its teacher' },
      overall_satisfication_level: { words: list('satisfaction, satisfaction level, 满意度') },
      ...plain(
        'students, periodical_statuses, faculty_message, topic_discussions, course_related_activities, syllabus_coverage, general_comments',
      ),
    },
  },
  {
    key: 'periodical-statuses',
    noun: noun('periodical test', '次阶段测验'),
    description: 'The state of the periodical tests (PT1, PT2) in each semester. It holds no marks.',
    words: list('periodical, periodical status, periodical test, 阶段测验'),
    hints: list('pt1, pt2'),
    short: true,
    fields: { periodical: {}, semester: SEMESTER, status: { words: ['状态'] } },
  },
  {
    key: 'student-paper-presentation-reports',
    noun: noun('paper report', '份论文报告'),
    description: 'Reports of papers that students presented.',
    words: list(
      'paper presentation report, paper presentation record, paper report, paper, 论文, 论文记录, 论文报告记录',
    ),
    hints: list('present, presented'),
    namedBy: ['paper_title'],
    dateField: 'start_date',
    owner: THROUGH_LOGGER,
    fields: {
      ...plain('student_achievement_loggers, paper_title, start_date, end_date, status'),
      iqac_verification: VERIFICATION,
    },
  },
  {
    key: 'student-project-competition-reports',
    noun: noun('project competition report', '份项目竞赛报告'),
    description: 'Reports of project contests that students entered.',
    words: list(
      'project competition report, project competition record, project competition, 项目竞赛, 项目竞赛报告',
    ),
    namedBy: ['project_title'],
    dateField: 'from_date',
    owner: THROUGH_LOGGER,
    fields: {
      ...plain('student_achievement_loggers, project_title, from_date, to_date'),
      iqac_verification: VERIFICATION,
    },
  },
  {
    key: 'student-technical-competition-reports',
    noun: noun('technical competition report', '份技术竞赛报告'),
    description: 'Reports of technical contests that students entered.',
    words: list(
      'technical competition report, technical competition record, technical competition, 技术竞赛, 技术竞赛报告',
    ),
    namedBy: ['event_title'],
    dateField: 'from_date',
    owner: THROUGH_LOGGER,
    fields: {
      ...plain(
        'student_achievement_loggers, event_title, participated_as, from_date, to_date, sponsorship_types, status',
      ),
      iqac_verification: VERIFICATION,
    },
  },
  {
    key: 'internship-reports',
    noun: noun('internship', '次实习'),
    description: 'Reports of finished internships.',
    words: list('internship, internship report, internship record, 实习, 实习报告'),
    placeField: 'city',
    regionFields: list('state, country'),
    owner: ['internship_trackers', 'students'],
    fields: {
      ...plain('internship_trackers, year_of_study, sector, city, state, country, stipend_amount, is_aicte'),
      iqac_verification: VERIFICATION,
    },
  },
  {
    key: 'student-online-courses',
    noun: noun('online course', '门在线课程'),
    description: 'Online courses that students completed, with their certificates.',
    words: list('online course, online certificate, online certification, 在线课程, 网课'),
    dateField: 'course_start_date',
    owner: ['students'],
    fields: {
      ...plain(
        'students, online_course, course_type, year_of_study, course_start_date, course_end_date, exam_date',
      ),
      iqac_verification: VERIFICATION,
    },
  },
  {
    key: 'student-project-implementation-details',
    noun: noun('project log entry', '篇项目周志', 'project log entries'),
    description: "The weekly log of students' projects.",
    words: list('project log, weekly log, project implementation, project implementation detail, 项目周志'),
    owner: ['student_project_details', 'students'],
    fields: {
      semester: SEMESTER,
      ...plain(
        'student_project_details, academic_years, week, work_carried_out, project_guide_verification, verified_date, guide_comments',
      ),
    },
  },
  {
    key: 'departments',
    noun: noun('department', '个院系'),
    description: 'The names of the departments.',
    words: DEPARTMENT.words,
    namedBy: ['name'],
    short: true,
    fields: { name: NAME },
  },
];
