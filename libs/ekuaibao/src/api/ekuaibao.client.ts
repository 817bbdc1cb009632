import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Refusal } from './failures.js';
import { type Call, Gateway, inPath } from './gateway.client.js';
import {
  type ApproveState,
  approveStateSchema,
  type Attachment,
  attachmentSchema,
  type Flow,
  flowSchema,
  itemsOf,
  type PlanNode,
  planNodeSchema,
  valueOf,
} from './rows.js';

export interface Approvers {
  configNodeId: string;
  approverId?: string;
  counterSigners?: { signerId: string }[];
}

const LINK_LIFE_S = 300;

const writtenSchema = z.object({ flow: flowSchema }).transform(({ flow }) => flow);
const pageSchema = z.object({ count: z.coerce.number(), items: z.array(flowSchema) });
const linkSchema = valueOf(z.object({ code: z.coerce.string(), message: z.string() }));

/**
 * The calls on documents. Each may throw `Refusal` or `Unreachable`, and a write also `OutcomeUnknown`.
 * None checks whose document it is.
 */
@Injectable()
export class EkuaibaoApi {
  constructor(private readonly gateway: Gateway) {}

  /** Saves a draft. */
  create(form: Record<string, unknown>): Promise<Flow> {
    const call = { path: '/v2.2/flow/data', query: { isCommit: false }, body: { form } };
    return this.gateway.write(call, writtenSchema);
  }

  /** Undefined when there is none. A deleted one is a `Refusal` that says 单据已删除. So too for the next two. */
  byOuterCode(outerCode: string): Promise<Flow | undefined> {
    return this.find({ path: '/v1.1/flowDetails/outerCode', query: { outerCode } });
  }

  byCode(code: string): Promise<Flow | undefined> {
    return this.find({ path: '/v1.1/flowDetails/byCode', query: { code } });
  }

  byId(flowId: string): Promise<Flow | undefined> {
    return this.find({ path: '/v1.1/flowDetails', query: { flowId } });
  }

  /** A page of an employee's requisitions, newest first. */
  list(staffId: string, start: number, count: number): Promise<{ count: number; items: Flow[] }> {
    const call = requisitionsOf(staffId);
    return this.gateway.read({ ...call, query: { ...call.query, start, count } }, pageSchema);
  }

  listAll(staffId: string): Promise<Flow[]> {
    return this.gateway.readAll(requisitionsOf(staffId), flowSchema);
  }

  approveStates(flowIds: string[]): Promise<ApproveState[]> {
    return this.gateway.readByIds('/v2/approveStates/', flowIds, itemsOf(approveStateSchema));
  }

  plan(flowId: string): Promise<PlanNode[]> {
    const schema = valueOf(z.object({ node: z.array(planNodeSchema) }).transform(({ node }) => node));
    return this.gateway.read({ path: `/v2/flow/plan/computed/$${inPath(flowId)}` }, schema);
  }

  /** Read the document back afterwards: a check inside Ekuaibao may still bounce it. */
  async submit(flowId: string, nodes: Approvers[]): Promise<void> {
    const call = { path: '/v2/flow/data/submitFlow', query: { flowId }, body: { isUrgent: false, nodes } };
    await this.gateway.write(call, z.union([writtenSchema, valueOf(z.object({}))]));
  }

  /** Signs its holder in as the employee, once. Never store or log it. */
  async link(staffId: string, to: { flowId: string } | { templateId: string } | 'home'): Promise<string> {
    const page =
      to === 'home'
        ? { pageType: 'home' }
        : 'flowId' in to
          ? { pageType: 'edit', flowId: to.flowId }
          : { pageType: 'new', pathname: '/web/billentry.html', specificationOriginalId: to.templateId };
    const body = {
      uid: staffId,
      expireDate: String(LINK_LIFE_S),
      authType: 'CODE',
      isApplet: false,
      ...page,
    };
    const call = { path: '/v1.1/provisional/getProvisionalAuth', body };
    const { code, message } = await this.gateway.read(call, linkSchema);
    if (code === 'true' && /^https?:\/\//.test(message)) return message;
    throw new Refusal(200, this.gateway.withoutSecrets(message));
  }

  upload(name: string, content: Uint8Array): Promise<Attachment> {
    const body = new FormData();
    body.set('name', name);
    body.set('file', new Blob([content]), name);
    return this.gateway.write({ path: '/v2/attachment/upload', body }, valueOf(attachmentSchema));
  }

  private find(call: Call): Promise<Flow | undefined> {
    return this.gateway.read(call, valueOf(flowSchema)).catch((error: unknown) => {
      if (error instanceof Refusal && error.says('单据不存在')) return undefined;
      throw error;
    });
  }
}

function requisitionsOf(uid: string): Call {
  // The API would list the whole company.
  if (!uid) throw new Error('Documents are listed for one employee');
  return { path: '/v1.1/docs/getApplyList', query: { type: 'requisition', uid, active: true } };
}
