import { z } from 'zod';

// The API's types drift: a number may come as a string, and anything may be null. Only the keys in use are kept.

const scalar = z.union([z.string(), z.number()]).transform(String);
const text = scalar.catch('');
const optionalText = scalar.optional().catch(undefined);
const optionalNumber = scalar
  .pipe(z.string().min(1))
  .transform(Number)
  .pipe(z.number())
  .optional()
  .catch(undefined);
const flag = (otherwise: boolean): z.ZodType<boolean> =>
  z.union([z.boolean(), z.stringbool()]).catch(otherwise);
const list = <Row>(row: z.ZodType<Row>): z.ZodType<Row[]> =>
  z
    .array(row)
    .nullish()
    .transform((rows) => rows ?? []);

/** Epoch milliseconds. A formatted time has no zone, and is Beijing's. */
const time = z
  .preprocess(
    (value) =>
      typeof value === 'string' && value.includes(' ')
        ? Date.parse(`${value.replace(' ', 'T')}+08:00`)
        : value,
    z.coerce.number(),
  )
  .catch(0);

export const itemsOf = <Row>(row: z.ZodType<Row>): z.ZodType<Row[]> =>
  z.object({ items: z.array(row) }).transform(({ items }) => items);

export const valueOf = <Row>(row: z.ZodType<Row>): z.ZodType<Row> =>
  z.object({ value: row }).transform(({ value }) => value);

export const tokenSchema = z.object({
  value: z.object({
    accessToken: z.string().min(1),
    expireTime: time.transform((at) => at || Infinity),
    corporationId: text,
  }),
});

const visibility = z
  .object({
    fullVisible: flag(false),
    staffs: list(scalar),
    roles: list(scalar),
    departments: list(scalar),
    departmentsIncludeChildren: flag(true),
  })
  .nullish();
export type Visibility = z.infer<typeof visibility>;

/** A department, an archive or one of its items, a fee type, a business object, a requisition or a template. */
export const itemSchema = z.object({
  id: scalar,
  name: text,
  code: text,
  parentId: text,
  active: flag(true),
  visibility,
});
export type Item = z.infer<typeof itemSchema>;

export const staffSchema = z.object({
  id: scalar,
  name: text,
  nickName: text,
  code: text,
  email: text,
  cellphone: text,
  defaultDepartment: text,
  departments: list(scalar),
  roles: list(z.object({ roleDefId: text })).catch([]),
  active: flag(true),
  authState: flag(true),
});
export type Staff = z.infer<typeof staffSchema>;

/** The account number ends here: at most its last four digits go on. */
export const payeeSchema = itemSchema
  .extend({ cardNo: text, bank: text, owner: text, staffId: text })
  .transform(({ cardNo, name, ...payee }) => ({
    ...payee,
    name: cardNo.length > 4 ? name.replaceAll(cardNo, '…') : name,
    lastDigits: cardNo.length >= 8 ? (/\d{4}$/.exec(cardNo)?.[0] ?? '') : '',
  }));
export type Payee = z.infer<typeof payeeSchema>;

const cityRow = z.object({
  id: scalar,
  name: text,
  code: text,
  enName: text,
  fullName: text,
  active: flag(true),
});
export type City = z.infer<typeof cityRow> & { children: City[] };
export const citySchema: z.ZodType<City> = cityRow.extend({ children: list(z.lazy(() => citySchema)) });

export const ratesSchema = z.object({
  orgCode: text,
  currInfos: list(
    z.object({
      strCode: text,
      numCode: text,
      symbol: text,
      unit: text,
      scale: optionalNumber,
      rate: text,
      startTime: time,
      endTime: time,
      active: flag(true),
    }),
  ),
});
export type Rates = z.infer<typeof ratesSchema>;

const formField = z.object({
  label: text,
  type: text,
  optional: flag(true),
  valueFrom: text,
  minLength: optionalNumber,
  maxLength: optionalNumber,
  min: optionalText,
  max: optionalText,
});
export type FormField = z.infer<typeof formField> & { name: string };

const form = list(z.record(z.string(), formField)).transform((fields): FormField[] =>
  fields.flatMap((field) => Object.entries(field).map(([name, rest]) => ({ name, ...rest }))),
);

export const specificationSchema = z.object({ id: scalar, name: text, state: text, visibility, form });
export type Specification = z.infer<typeof specificationSchema>;

export const feeFormSchema = z.object({
  id: scalar,
  name: text,
  requisitionSpecificationId: text,
  requisitionForm: form,
});
export type FeeForm = z.infer<typeof feeFormSchema>;

export const propertySchema = z.object({
  name: text,
  dataType: z.object({ type: text }).catch({ type: '' }),
});
export type Property = z.infer<typeof propertySchema>;

export const tripSchema = z.object({
  entityId: scalar,
  name: text,
  active: flag(true),
  components: list(
    z.object({
      field: text,
      defaultValue: z.object({ value: text }).nullish(),
      components: list(z.object({ field: text, type: text })),
    }),
  ),
});
export type Trip = z.infer<typeof tripSchema>;

/** A document. */
export const flowSchema = z.object({
  id: z.string().min(1),
  state: text,
  formType: text,
  active: flag(true),
  ownerId: text,
  createTime: time,
  form: z.looseObject({ code: text, title: text, submitterId: text, specificationId: text }),
  logs: list(
    z.object({
      action: text,
      state: text,
      operatorId: text,
      time,
      attributes: z.object({ comment: text }).catch({ comment: '' }),
    }),
  ),
});
export type Flow = z.infer<typeof flowSchema>;

export const approveStateSchema = z.object({
  flowId: text,
  stageName: text,
  operators: list(z.object({ id: text, name: text })),
});
export type ApproveState = z.infer<typeof approveStateSchema>;

/** A step of a document's approval. */
export const planNodeSchema = z.object({
  configNodeId: scalar,
  name: text,
  type: text,
  staffIds: list(scalar),
  allStaffs: flag(false),
  policy: text,
});
export type PlanNode = z.infer<typeof planNodeSchema>;

export const attachmentSchema = z.object({ key: z.string(), fileId: scalar, fileName: text });
export type Attachment = z.infer<typeof attachmentSchema>;
