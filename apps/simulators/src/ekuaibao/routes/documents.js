import { randomUUID } from 'node:crypto';
import { CORPORATION } from '../company/people.js';
import { isEditable, nodeId } from '../documents.js';
import { flowOf } from '../flow.js';
import { allows, byActive, chinaTime, page, refuse, required } from '../wire.js';
const LIST_TYPES = ['requisition', 'expense', 'loan', 'payment', 'custom', 'receipt', 'permit'];
const MAX_ATTACHMENT_BYTES = 30 * 1024 * 1024;
const STAGE_NAMES = {
  draft: '尚未提交',
  pending: '尚未提交',
  rejected: '拒绝',
  paid: '完成',
  archived: '完成',
};
export function documentRoutes(company, documents) {
  const withId = (flowId) => documents.find(({ id }) => id === flowId);
  const written = (document) => ({ value: '', type: -1, flow: flowOf(document, company) });
  const reading = (path, parameter, key) => ({
    at: `GET /v1.1/flowDetails${path}`,
    answer: ({ query }) => {
      const wanted = required(query, parameter);
      const document = documents.find((each) => each[key] === wanted);
      return { value: flowOf(document, company) };
    },
  });
  const action = (name) => ({
    at: `POST /v2.1/flow/data/$*/${name}`,
    answer: ({ id }) => {
      const document = withId(id);
      documents[name](document);
      return written(document);
    },
  });
  return {
    create: {
      at: 'POST /v2.2/flow/data',
      answer: ({ query, body }) => {
        const isOn = (name) => query.get(name) === 'true';
        return written(
          documents.create(body.form, { isCommit: isOn('isCommit'), isUpdate: isOn('isUpdate') }),
        );
      },
    },
    byId: reading('', 'flowId', 'id'),
    byCode: reading('/byCode', 'code', 'code'),
    byOuterCode: reading('/outerCode', 'outerCode', 'outerCode'),
    list: {
      at: 'GET /v1.1/docs/getApplyList',
      answer: ({ query }) => {
        const { count, items } = page(listed(documents.all, query), query);
        return { count, items: items.map((document) => flowOf(document, company)) };
      },
    },
    approveStates: {
      at: 'GET /v2/approveStates/[*]',
      answer: ({ id: ids }) => ({
        items: documents.all
          .filter(({ id }) => ids.split(',').includes(id))
          .map((each) => stageOf(each, company)),
      }),
    },
    plan: { at: 'GET /v2/flow/plan/computed/$*', answer: ({ id }) => ({ value: planOf(withId(id)) }) },
    submit: {
      at: 'POST /v2/flow/data/submitFlow',
      answer: ({ query, body }) => written(documents.submit(withId(required(query, 'flowId')), body)),
    },
    delete: action('delete'),
    retract: action('retract'),
    upload: {
      at: 'POST /v2/attachment/upload',
      answer: ({ body: { name: fileName, file: bytes } }) => {
        if (typeof fileName !== 'string' || !Buffer.isBuffer(bytes)) refuse(412, '空指针异常');
        if (!/^[^\\/:?*"<>|]+$/.test(fileName)) refuse(400, '参数name不能为空，且必须为合法的文件名');
        if (bytes.length > MAX_ATTACHMENT_BYTES) refuse(412, '上传附件大小不可超过30Mb');
        const file = { key: `openapi${randomUUID()}-${fileName}`, fileId: randomUUID(), fileName };
        company.attachments.push({ ...file, bytes });
        return { value: { ...file, empty: bytes.length === 0 } };
      },
    },
  };
}
function listed(all, query) {
  const type = required(query, 'type');
  if (!LIST_TYPES.includes(type)) refuse(400, '参数type无法识别');
  const time = query.get('orderBy') === 'updateTime' ? 'updateTime' : 'createTime';
  const isWithin = (when) =>
    when >= (query.get('startDate') || '') && when < (query.get('endDate') || '9999');
  const oldestFirst = byActive(all, query)
    .filter(
      (document) =>
        document.template.type === type &&
        allows(query, 'uid', document.ownerId) &&
        allows(query, 'state', document.state === 'PROCESSING' ? 'paying' : document.state) &&
        allows(query, 'specificationId', document.template.id) &&
        isWithin(chinaTime(document[time])),
    )
    .sort((one, other) => one[time] - other[time]);
  return query.get('orderByType') === 'asc' ? oldestFirst : oldestFirst.reverse();
}
function stageOf({ id: flowId, active, state, stages: [stage] }, company) {
  const fixedName = active ? STAGE_NAMES[state] : '已删除';
  const operators = company.staff
    .filter(({ id }) => !fixedName && stage?.approvers.includes(id))
    .map(({ id, name, code }) => ({ id, name, code }));
  return { flowId, stageName: fixedName ?? stage?.name ?? '完成', operators, delegateData: [] };
}
function planOf(document) {
  if (!isEditable(document)) refuse(412, '您没有权限获取该单据的流程实例');
  const { id, ownerId, template } = document;
  const node = template.steps.map(({ name, type, staffIds }, index) => ({
    id: '',
    configNodeId: nodeId(index),
    name,
    type,
    staffIds,
    allStaffs: staffIds?.length === 0,
    policy: type === 'countersign' ? 'ANY' : null,
    skippedType: 'NO_SKIPPED',
    agreeType: 'NO_AUTO_AGREE',
  }));
  return {
    id,
    flowId: id,
    node,
    taskId: 'SUBMIT',
    ownerId,
    submitterId: ownerId,
    corporationId: CORPORATION,
  };
}
