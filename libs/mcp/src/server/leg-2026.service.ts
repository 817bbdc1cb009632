import type { Form } from '@app/core';
import { Shutdown } from '@app/http';
import { keyOf } from '@app/tasks';
import {
  type CallToolRequest,
  CLIENT_CAPABILITIES_META_KEY,
  classifyInboundRequest,
  createMcpHandler,
  type GetPromptRequest,
  type InputRequiredResult,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { z } from 'zod';
import { Catalogue, SERVER_INFO, SERVER_OPTIONS } from './catalogue.service.js';
import {
  type ElicitationParams,
  elicitationOf,
  type FormSupport,
  formSupportOf,
  replyIn,
} from './client-forms.js';
import type { Exchange, McpCaller } from './exchange.js';
import { reporter } from './progress.js';
import { ResourceUpdates } from './resource-updates.service.js';
import { respond } from './respond.js';
import { RPC_CODES, RpcError, withSafeErrors } from './rpc-error.js';
import { Seals } from './seals.service.js';
import { ToolCalls } from './tool-calls.service.js';

const REVISION = '2026-07-28';
const PROMPT_FORM = 'arguments';
const CAPABILITIES = { ...SERVER_OPTIONS.capabilities, resources: { subscribe: true } };

const discoverySchema = z.object({ method: z.literal('server/discover') });
const listenSchema = z.object({ method: z.literal('subscriptions/listen') });
const stateSchema = z.object({ taskId: z.string(), formId: z.string() });

/** Serves 2026-07-28, where a form ends the call and the client repeats the call with the answer. */
@Injectable()
export class Leg2026 implements OnModuleDestroy {
  private isStopping = false;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly calls: ToolCalls,
    private readonly seals: Seals,
    private readonly updates: ResourceUpdates,
    private readonly shutdown: Shutdown,
  ) {}

  /** Goes by the body alone, since some clients put this revision's header on a request of 2025. */
  takes(body: unknown): boolean {
    const { kind } = classifyInboundRequest({ httpMethod: 'POST', body });
    return kind !== 'legacy' || discoverySchema.safeParse(body).success;
  }

  async serve(exchange: Exchange): Promise<void> {
    const { response } = exchange;
    // Dropped, since a client takes an orderly end to mean that it should not listen again.
    if (listenSchema.safeParse(exchange.body).success)
      this.shutdown.endStream(response, () => response.destroy());

    const handler = createMcpHandler(() => this.serverFor(exchange), { legacy: 'reject' });
    const body = await this.updates.feed(handler, exchange);
    await respond({ ...exchange, body }, handler.fetch);
  }

  /** A dropped connection cancels a call, but not when it is we who drop it. */
  onModuleDestroy(): void {
    this.isStopping = true;
  }

  private serverFor(exchange: Exchange): Server {
    const { caller } = exchange;
    const server = new Server(SERVER_INFO, { ...SERVER_OPTIONS, capabilities: CAPABILITIES });
    // The SDK wants each method's own types. The catalogue has no SDK, and checks its params itself.
    const handle = <Params>(
      method: string,
      answer: (params: Params, context: ServerContext) => unknown,
    ): void =>
      server.setRequestHandler(method as 'ping', ({ params }, context) =>
        withSafeErrors(caller.language, () => answer(params as Params, context) as Promise<object>),
      );

    for (const [method, answer] of this.catalogue.methods) handle(method, (params) => answer(params, caller));
    handle('prompts/get', (params: GetPromptRequest['params'], context) =>
      this.getPrompt(params, context, caller),
    );
    handle('tools/call', (params: CallToolRequest['params'], context) =>
      this.callTool(params, context, exchange),
    );
    return server;
  }

  private callTool(
    params: CallToolRequest['params'],
    context: ServerContext,
    { caller, streams }: Exchange,
  ): Promise<object> {
    const { mcpReq } = context;
    const thisCall = ['state', caller.userId, params.name, params.arguments ?? {}];
    const sealed = mcpReq.requestState<string>();
    const state = sealed === undefined ? undefined : this.seals.open(stateSchema, sealed, thisCall);
    if (sealed !== undefined && !state) {
      throw new RpcError(
        RPC_CODES.invalidParams,
        'The requestState is not the one that this call was given.',
      );
    }

    // An answer is for the form that its state names. One with no state may answer a question ahead, but
    // it cannot confirm what nobody has seen.
    const isAnswered = (form: Form): boolean => (state ? form.id === state.formId : form.kind === 'question');
    let answers = mcpReq.inputResponses;
    const support = supportIn(context);

    return this.calls.call<InputRequiredResult>(params, caller, {
      taskId: state?.taskId,
      signal: mcpReq.signal,
      isCancelled: () => mcpReq.signal.aborted && !this.isStopping,
      report: reporter(streams ? mcpReq._meta?.progressToken : undefined, (note) => mcpReq.notify(note)),
      ask: async (taskId, form) => {
        const reply = isAnswered(form) && replyIn(answers?.[keyOf(form)], form, support);
        answers = undefined;
        const problem = reply
          ? await this.calls.tryAnswer(taskId, { ...reply, form_id: form.id }, caller)
          : undefined;
        if (reply && !problem) return 'answered';

        const elicitation = elicitationOf(form, support, caller.language, problem);
        if (!elicitation) return 'unanswered';
        const requestState = this.seals.seal({ taskId, formId: form.id }, thisCall);
        return { ...asking(keyOf(form), elicitation), requestState };
      },
    });
  }

  /** Asks for the arguments that are missing, unless the user has turned that form down. */
  private getPrompt(params: GetPromptRequest['params'], context: ServerContext, caller: McpCaller): object {
    const support = supportIn(context);
    const message = { en: 'This prompt needs more details.', zh: '此提示词需要补充信息。' }[caller.language];
    const form = { message, fields: this.catalogue.missingFrom(params) };
    const reply = replyIn(context.mcpReq.inputResponses?.[PROMPT_FORM], form, support);
    const elicitation = form.fields.length > 0 && !reply && elicitationOf(form, support, caller.language);
    if (elicitation) return asking(PROMPT_FORM, elicitation);

    const added = reply?.action === 'accept' ? reply.values : {};
    return this.catalogue.writePrompt({ ...params, arguments: { ...params.arguments, ...added } });
  }
}

function supportIn({ mcpReq }: ServerContext): FormSupport {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  return formSupportOf(REVISION, envelope[CLIENT_CAPABILITIES_META_KEY]);
}

function asking(key: string, params: ElicitationParams): InputRequiredResult {
  const inputRequests = { [key]: { method: 'elicitation/create', params } };
  return { resultType: 'input_required', inputRequests } as InputRequiredResult;
}
