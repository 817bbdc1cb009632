import { Settings } from '@app/config';
import { type Caller, type Language, notFound } from '@app/core';
import { Files } from '@app/files';
import type { FileDetail } from '@app/files/files.contract.js';
import { Injectable } from '@nestjs/common';
import { EkuaibaoApi } from '../api/ekuaibao.client.js';
import { ifUnavailable, Refusal } from '../api/failures.js';
import type { Flow } from '../api/rows.js';
import type { DocumentList, DocumentPage, ExpenseDocument, Link } from '../expenses.contract.js';
import { Directories } from '../tenant/directories.service.js';
import type { Employee } from '../tenant/directory.js';
import { Employees } from '../tenant/employees.service.js';
import type { Template } from '../tenant/template.js';
import { Templates } from '../tenant/templates.service.js';
import { type Reader, shownFields, yuanOf } from './document-fields.js';
import { documentsTable, type ShownDocument } from './documents-table.js';
import { canSubmit, isHeld, lastComment, stateText } from './states.js';

/** The API's own fields for a document's total. */
const TOTALS = ['requisitionMoney', 'expenseMoney', 'loanMoney'];

export const isOwn = ({ form, ownerId }: Flow, { id }: Employee): boolean =>
  (form.submitterId || ownerId) === id;

/** A user's own documents. The company's token can read everyone's, so ownership is checked here. */
@Injectable()
export class Documents {
  constructor(
    private readonly settings: Settings,
    private readonly api: EkuaibaoApi,
    private readonly employees: Employees,
    private readonly templates: Templates,
    private readonly directories: Directories,
    private readonly files: Files,
  ) {}

  async byCode({ userId, language }: Caller, code: string): Promise<ExpenseDocument> {
    const employee = await this.employees.of(userId);
    return this.view(await this.own(employee, code), employee, language);
  }

  async list({ userId, language }: Caller, { offset, limit }: DocumentPage): Promise<DocumentList> {
    const employee = await this.employees.of(userId);
    const { count, items } = await this.api.list(employee.id, offset, limit);
    const flows = items.filter((flow) => isOwn(flow, employee));
    return { documents: await this.views(flows, employee, language), total: count };
  }

  async saveAsFile(caller: Caller): Promise<FileDetail> {
    const employee = await this.employees.of(caller.userId);
    const listed = (await this.api.listAll(employee.id)).filter((flow) => isOwn(flow, employee));
    // A document that is made while the pages are read pushes another onto two pages.
    const flows = [...new Map(listed.map((flow) => [flow.id, flow])).values()];
    const shown = await this.shown(flows, await this.templates.for(employee), employee, caller.language);
    const table = documentsTable(shown, caller.language, this.settings.ekuaibao.timeZone);
    return this.files.addTable(caller, table, { internalOnly: true });
  }

  async linkTo(userId: number, code: string): Promise<Link> {
    const employee = await this.employees.of(userId);
    const flow = await this.own(employee, code);
    // Ekuaibao has a page for editing one's own document, and none for only viewing it.
    return { url: await this.api.link(employee.id, canSubmit(flow) ? { flowId: flow.id } : 'home') };
  }

  /** Another's document, a deleted one and a missing one are all the same here. */
  async find(employee: Employee, code: string): Promise<Flow | undefined> {
    const flow = await this.api.byCode(code).catch((error: unknown) => {
      if (error instanceof Refusal && error.says('单据已删除')) return undefined;
      throw error;
    });
    return flow?.active && isOwn(flow, employee) ? flow : undefined;
  }

  async own(employee: Employee, code: string): Promise<Flow> {
    const flow = await this.find(employee, code);
    if (!flow) throw notFound({ en: 'The document', zh: '该单据' });
    return flow;
  }

  /** Does not fail when Ekuaibao does. */
  async view(flow: Flow, employee: Employee, language: Language): Promise<ExpenseDocument> {
    return (await this.views([flow], employee, language))[0]!;
  }

  private async views(flows: Flow[], employee: Employee, language: Language): Promise<ExpenseDocument[]> {
    const [templates, holders] = await Promise.all([
      this.templates.for(employee).catch(ifUnavailable([])),
      this.api.approveStates(flows.filter(isHeld).map(({ id }) => id)).catch(ifUnavailable([])),
    ]);
    return (await this.shown(flows, templates, employee, language)).map(({ fields, ...document }) => {
      // This reply is cached, and just after a submission may still name nobody.
      const holder = holders.find(
        ({ flowId, stageName }) => flowId === document.id && stageName !== '尚未提交',
      );
      return {
        ...document,
        held_by: holder ? { step: holder.stageName, names: holder.operators.map(({ name }) => name) } : null,
        fields: fields.map(({ name, label, value }) => ({ name, label, value })),
      };
    });
  }

  private shown(
    flows: Flow[],
    templates: Template[],
    employee: Employee,
    language: Language,
  ): Promise<ShownDocument[]> {
    const { timeZone } = this.settings.ekuaibao;
    const reader: Reader = {
      entryOf: (source, id) => this.directories.entryOn(employee, source, id),
      language,
      timeZone,
    };
    return Promise.all(
      flows.map(async (flow) => {
        const { form } = flow;
        const template = templates.find(({ id }) => `${form.specificationId}:`.startsWith(`${id}:`));
        return {
          id: flow.id,
          code: form.code,
          title: form.title,
          state: flow.state,
          state_text: stateText(flow, language),
          can_submit: canSubmit(flow),
          template: template?.name ?? null,
          amount: totalOf(flow, template),
          created_at: new Date(flow.createTime).toISOString(),
          rejection: (flow.state === 'rejected' && lastComment(flow)) || null,
          fields: await shownFields(form, template?.fields ?? [], reader),
        };
      }),
    );
  }
}

/** Of several amounts that the company has added itself, none is taken for the total. */
function totalOf({ form }: Flow, template: Template | undefined): string | null {
  const amounts = template?.fields.filter(({ kind }) => kind === 'money').map(({ name }) => name) ?? [];
  const names = amounts.length === 1 ? [...TOTALS, ...amounts] : TOTALS;
  return names.map((name) => yuanOf(form[name])).find(Boolean) ?? null;
}
