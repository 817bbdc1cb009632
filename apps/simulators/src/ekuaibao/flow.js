import { versionedId } from './company/company.js';
import { CORPORATION } from './company/people.js';
import { isEditable } from './documents.js';
import { chinaTime, isObject } from './wire.js';
/** A document as the API shows it. Every second one has the other types that the vendor's samples show. */
export function flowOf(document, company) {
  const { id, code, outerCode, ownerId, template, state, active, createTime, updateTime, logs } = document;
  const drifts = Number(code.at(-1)) % 2 === 0;
  const form = {
    ...document.form,
    ...(Array.isArray(document.form.details) && {
      details: linesOf(document.form.details, company),
    }),
    code,
    outerCode,
    specificationId: versionedId(template),
    submitDate: logs.findLast(({ action }) => action === 'freeflow.submit')?.time ?? createTime,
    voucherNo: '',
    voucherStatus: '未生成',
    voucherCreateTime: 0,
    printCount: '0',
    printState: 'noPrint',
  };
  return {
    pipeline: 1,
    grayver: '9.0.0.0-prd',
    id,
    state,
    active,
    version: logs.length + 1,
    formType: template.type,
    flowType: 'freeflow',
    createTime: drifts ? chinaTime(createTime) : createTime,
    updateTime,
    corporationId: CORPORATION,
    ownerId,
    ownerDefaultDepartment: company.employee(ownerId)?.defaultDepartment,
    logs,
    invoiceRemind: false,
    actions: isEditable(document)
      ? { [ownerId]: ['freeflow.delete', 'freeflow.edit', 'freeflow.submit'] }
      : {},
    form: drifts ? drifted(form) : form,
  };
}
function linesOf(lines, company) {
  return lines.map((line, index) => {
    const { fields, version, ...feeType } = company.feeTypes.find(({ id }) => id === line.feeTypeId);
    return {
      ...line,
      feeType,
      feeTypeForm: { ...line.feeTypeForm, detailId: `detail${index + 1}` },
    };
  });
}
function drifted(value) {
  if (Array.isArray(value)) return value.map(drifted);
  if (!isObject(value)) return value;
  if ('standard' in value) {
    return { ...value, standard: Number(value.standard), standardScale: String(value.standardScale) };
  }
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, drifted(inner)]));
}
