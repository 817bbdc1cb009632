import { z } from 'zod';
import { everyVersionedId, versionedId } from './company/company.js';
import { FormCheck, notSaved } from './form-check.js';
import { chinaTime, isObject, missing, refuse } from './wire.js';
const submission = z.object({
  nodes: z.array(
    z.object({
      configNodeId: z.string(),
      approverId: z.string().nullish(),
      counterSigners: z.array(z.object({ signerId: z.string() })).nullish(),
    }),
  ),
});
export const nodeId = (index) => `node${index + 1}`;
export const isEditable = ({ state }) => state === 'draft' || state === 'rejected';
export class Documents {
  constructor(company) {
    this.company = company;
    this.all = [];
    /** How the next submissions end, where it is not in approval. */
    this.nextOutcomes = [];
  }
  find(matches) {
    const document = this.all.find(matches) ?? refuse(412, '单据不存在');
    return document.active ? document : refuse(412, '单据已删除');
  }
  create(sent, { isCommit, isUpdate }) {
    if (!isObject(sent)) throw missing('Action');
    const { outerCode, specificationId, ...values } = sent;
    if (outerCode !== undefined && typeof outerCode !== 'string') refuse(400, 'outerCode参数不合法');
    if (outerCode && this.all.some((document) => document.outerCode === outerCode)) {
      refuse(400, '外部系统单据编号outerCode已存在单据，不允许重复，请检查');
    }
    const template = this.newestTemplate(specificationId);
    const submitter = this.company.employee(values.submitterId);
    if (!submitter?.active || !submitter.authState) refuse(400, '提交人参数不合法，请检查该员工是否已离职');
    if (template.state !== 'PUBLISHED' || !this.company.sees(submitter, template.visibility)) {
      refuse(412, '你无法使用当前选择的"单据模板"，请重选');
    }
    const form = new FormCheck(this.company, template, submitter).run(values, { isDraft: !isCommit });
    const unassigned = template.steps.find(({ handPicked }) => handPicked);
    if (isCommit && unassigned && !isUpdate) noApprover(unassigned);
    const document = this.add({ outerCode, ownerId: submitter.id, template: { ...template }, form });
    if (!isCommit) return document;
    // With `isUpdate` the draft stays. The vendor does not say what the reply is, and a refusal is the harder case.
    if (unassigned) noApprover(unassigned);
    return this.enterApproval(document, ({ staffIds }) => staffIds ?? []);
  }
  submit(document, body) {
    if (!isEditable(document)) refuse(403, '您没有权限执行此操作');
    const { steps } = document.template;
    const nodes = submission.safeParse(body).data?.nodes;
    if (!nodes?.every((node) => steps.some((_, index) => nodeId(index) === node.configNodeId))) {
      refuse(400, '提交的流程节点与流程模板不一致');
    }
    return this.enterApproval(document, (step) => {
      const node = nodes.find(({ configNodeId }) => configNodeId === nodeId(steps.indexOf(step)));
      const chosen =
        step.type === 'countersign'
          ? (node?.counterSigners ?? []).map(({ signerId }) => signerId)
          : [node?.approverId ?? []].flat();
      if (chosen.length === 0) noApprover(step);
      if (!chosen.every((id) => this.mayApprove(id, step))) {
        refuse(
          400,
          `openapi单据数据提交，审批节点[${step.name}]，设置的人员没有审批权限，请核对审批流模板配置。`,
        );
      }
      return chosen;
    });
  }
  /** Passes the step that has it now. */
  approve(document) {
    const operatorId = document.stages.shift()?.approvers[0];
    this.move(document, document.stages.length ? 'approving' : 'paid', 'freeflow.agree', { operatorId });
  }
  reject(document, comment) {
    const operatorId = document.stages[0]?.approvers[0];
    document.stages = [];
    this.move(document, 'rejected', 'freeflow.reject', { operatorId, attributes: { comment } });
  }
  retract(document) {
    if (document.state !== 'approving') refuse(403, '您没有权限执行此操作');
    document.stages = [];
    this.move(document, 'draft', 'freeflow.retract');
  }
  delete(document) {
    if (!isEditable(document)) refuse(403, '您没有权限执行此操作');
    document.active = false;
  }
  newestTemplate(specificationId) {
    const template =
      this.company.templates.find((each) => everyVersionedId(each).some((id) => id === specificationId)) ??
      refuse(400, '单据模板不存在');
    if (!template.active || versionedId(template) !== specificationId) notSaved('单据模板已删除');
    return template;
  }
  add(facts) {
    const now = Date.now();
    const serial = String(this.all.length + 1).padStart(6, '0');
    const letter = facts.template.type === 'requisition' ? 'S' : 'B';
    const document = {
      ...facts,
      id: `flow${serial}`,
      code: letter + chinaTime(now).slice(2, 4) + serial,
      state: 'draft',
      active: true,
      createTime: now,
      updateTime: now,
      stages: [],
      logs: [],
    };
    this.all.push(document);
    return document;
  }
  /** Returns the document as the reply shows it: `pending`, whatever comes of it. */
  enterApproval(document, approversOf) {
    document.stages = document.template.steps
      .filter(({ type }) => type !== 'ebot')
      .map((step) => ({ name: step.name, approvers: approversOf(step) }));
    this.move(document, 'pending', 'freeflow.submit');
    const replied = structuredClone(document);
    const outcome = this.nextOutcomes.shift() ?? 'approving';
    if (outcome === 'rejected') this.reject(document, '费用标准检查未通过：超出预算');
    else document.state = outcome;
    return replied;
  }
  mayApprove(staffId, { staffIds }) {
    return staffIds?.length ? staffIds.includes(staffId) : Boolean(this.company.employee(staffId)?.active);
  }
  move(document, state, action, entry = {}) {
    const time = Date.now();
    const nextOperatorId = document.stages[0]?.approvers[0] ?? null;
    Object.assign(document, { state, updateTime: time });
    document.logs.push({
      action,
      state,
      operatorId: document.ownerId,
      nextOperatorId,
      time,
      attributes: {},
      ...entry,
    });
  }
}
function noApprover({ name }) {
  refuse(400, `openapi单据数据提交，审批节点[${name}]未设置审批人`);
}
