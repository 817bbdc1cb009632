import { jest } from '@jest/globals';
import { Command } from 'commander';
import { z } from 'zod';
import { endpointVariables, variables } from '../../config/src/environment.js';
import { networkVariables, noProxyVariables } from '../../config/src/network.js';
import type { Atrium } from '../support/atrium.js';
import { McpClient } from '../support/mcp.js';
import type { Offers, Schema } from './breaks.js';

/** Each interface that others rely on: how to take its snapshot, and what such a snapshot offers. */
export const INTERFACES: Record<string, { take(atrium: Atrium): unknown; offers(snapshot: any): Offers }> = {
  openapi: { take: (atrium) => atrium.anonymous().ok('GET', '/api/docs-json'), offers: routeOffers },
  'mcp-tools': { take: takeTools, offers: toolOffers },
  commands: { take: takeCommands, offers: commandOffers },
  settings: { take: takeSettings, offers: (input) => ({ settings: { input } }) },
};

type Field = [name: string, schema: Schema, isRequired?: boolean];

const objectOf = (fields: Field[]): Schema => ({
  type: 'object',
  properties: Object.fromEntries(fields.map(([name, schema]) => [name, schema])),
  required: fields.filter(([, , isRequired]) => isRequired).map(([name]) => name),
});

function routeOffers({ paths, components, security: usual }: Schema): Offers {
  const bodies = (name: string, { content = {}, required }: Schema = {}) =>
    Object.entries<Schema>(content).map(([type, { schema = {} }]): Field => {
      return [`${name} ${type}`, schema, required && Object.keys(content).length === 1];
    });
  const offerOf = ({ parameters = [], requestBody, responses, security = usual }: Schema) => {
    const input: Field[] = [
      ...parameters.map((one: Schema) => [`${one.in} ${one.name}`, one.schema, one.required]),
      ...bodies('body', requestBody),
      ...security.map((way: object) => [`login by ${Object.keys(way).join() || 'nothing'}`, {}]),
    ];
    const output = Object.entries<Schema>(responses).flatMap(([status, response]): Field[] => [
      [status, {}],
      ...bodies(status, response),
    ]);
    return { input: { ...objectOf(input), components }, output: { ...objectOf(output), components } };
  };
  return Object.fromEntries(
    Object.entries<Schema>(paths).flatMap(([path, methods]) =>
      Object.entries<Schema>(methods).map(([method, route]) => [
        `${method.toUpperCase()} ${path}`,
        offerOf(route),
      ]),
    ),
  );
}

async function takeTools(atrium: Atrium) {
  const mcp = await McpClient.of(await atrium.admin(), '2025-11-25');
  const { tools } = await mcp.sdk.listTools();
  await mcp.close();
  return tools.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
}

function toolOffers(tools: Schema[]): Offers {
  const offers: Offers = {};
  for (const { name, inputSchema: input, outputSchema: output, annotations } of tools) {
    offers[name] = { input, output };
    if (annotations?.readOnlyHint) offers[`${name} with a read-only token`] = { input: {} };
  }
  return offers;
}

/** From the program itself, since its help does not say which flags are required. */
async function takeCommands() {
  const parse = jest.spyOn(Command.prototype, 'parseAsync').mockResolvedValue(new Command());
  await import('../../apps/server/src/main.js');
  const program = parse.mock.contexts[0] as Command;
  parse.mockRestore();

  const describe = (command: Command, name: string): [string, object][] => [
    [
      name,
      {
        arguments: command.registeredArguments.map(({ required, variadic }) => ({ required, variadic })),
        flags: command.options.map(({ long, short, required, optional, mandatory, argChoices }) => ({
          names: [long, short].filter(Boolean),
          value: required ? 'required' : optional ? 'optional' : 'none',
          required: mandatory,
          choices: argChoices,
        })),
      },
    ],
    ...command.commands.flatMap((one) => describe(one, `${name} ${one.name()}`)),
  ];
  return Object.fromEntries(describe(program, 'atrium'));
}

function commandOffers(commands: Record<string, Schema>): Offers {
  const types = { required: 'string', optional: ['string', 'null'], none: 'null' };
  const fieldsOf = (command: Schema): Field[] => [
    ...command.arguments.map(({ required, variadic }: Schema, index: number) => [
      `argument ${index + 1}`,
      { type: variadic ? ['string', 'array'] : 'string' },
      required,
    ]),
    ...command.flags.flatMap(({ names, value, required, choices }: Schema) =>
      names.map((name: string) => [name, { type: types[value], enum: choices }, required]),
    ),
  ];
  return Object.fromEntries(
    Object.entries(commands).map(([name, command]) => [name, { input: objectOf(fieldsOf(command)) }]),
  );
}

function takeSettings() {
  const endpoints = ['LLM_INTERNAL_', 'LLM_EXTERNAL_'].flatMap((prefix) =>
    Object.entries(endpointVariables.shape).map(([name, schema]) => [prefix + name, schema]),
  );
  const others = { ...variables.shape, ...networkVariables.shape, ...noProxyVariables.shape };
  return z.toJSONSchema(z.object({ ...others, ...Object.fromEntries(endpoints) }), { io: 'input' });
}
