import { foreignOrigin, McpAccess, Open, readOnlyToken } from '@app/accounts';
import { Settings } from '@app/config';
import { languageOf, ownOrigin } from '@app/http';
import { All, Controller, Req, Res, UseFilters } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { McpCaller } from './exchange.js';
import { Leg2025 } from './leg-2025.service.js';
import { Leg2026 } from './leg-2026.service.js';
import { readBody } from './read-body.js';
import { RefusalFilter } from './refusal.filter.js';
import { HttpRefusal, RPC_CODES } from './rpc-error.js';
import { Tools } from './tools.service.js';

const toolCallSchema = z.object({ method: z.literal('tools/call'), params: z.object({ name: z.string() }) });

@Controller('mcp')
@ApiExcludeController()
@UseFilters(RefusalFilter)
export class McpController {
  constructor(
    private readonly settings: Settings,
    private readonly access: McpAccess,
    private readonly tools: Tools,
    private readonly leg2025: Leg2025,
    private readonly leg2026: Leg2026,
  ) {}

  /** Open only in that the guard of the REST API stands aside: a login cookie counts for nothing here. */
  @All()
  @Open()
  async serve(@Req() request: Request, @Res() response: Response): Promise<void> {
    const caller = await this.admit(request);
    if (request.method !== 'POST') {
      response.set('Allow', 'POST');
      throw new HttpRefusal(405, RPC_CODES.refused, 'This endpoint takes only POST.');
    }

    const body = await readBody(request, response);
    // Refused here, where the status can still be 403, so that an OAuth client asks its user for more access.
    const called = toolCallSchema.safeParse(body).data?.params.name;
    if (called && this.tools.isBarred(called, caller)) throw readOnlyToken();

    const streams = /text\/event-stream/i.test(request.headers.accept ?? '');
    const leg = this.leg2026.takes(body) ? this.leg2026 : this.leg2025;
    await leg.serve({ request, response, body, caller, streams });
  }

  private async admit(request: Request): Promise<McpCaller> {
    const origin = ownOrigin(request, this.settings.publicUrl);
    const { origin: sender = origin, host } = request.headers;
    if (sender !== origin && URL.parse(sender)?.host !== host) throw foreignOrigin();
    return {
      ...(await this.access.identify(request)),
      language: languageOf(request),
      withholdInternal: !this.settings.mcp.allowInternalData,
      origin,
    };
  }
}
