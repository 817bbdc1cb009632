import { AppError, type Prompt, type TaskContext } from '@app/core';
import { fieldsOf } from '@app/elicitation';
import { taskFixture as tool } from '../support/embedded-atrium.js';

function ask(task: TaskContext, key: string, properties: object, required: string[] = [], message = key) {
  const fields = fieldsOf({ type: 'object', properties, required });
  return task.ask(key, { kind: 'question', message, fields });
}

const text = { type: 'string' };
const askName = (task: TaskContext) => ask(task, 'user_name', { name: text }, ['name']);
const askOk = (task: TaskContext) => ask(task, 'confirm', { ok: { type: 'boolean' } }, ['ok']);
const titled = (prefix: string) => [1, 2, 3].map((n) => ({ const: `${prefix}${n}`, title: `Number ${n}` }));
const OPTIONS = ['option1', 'option2', 'option3'];

/** The tools that the suite calls by name. Each runs as a task, like any of Atrium's own. */
export const TOOLS = [
  tool('test_simple_text', () => Promise.resolve({ text: 'Some text' })),
  tool('test_logging_tool', () => Promise.resolve({})),
  tool('test_error_handling', () =>
    Promise.reject(
      new AppError('bad_input', 'ON_PURPOSE', { en: 'It failed on purpose.', zh: '故意失败。' }),
    ),
  ),
  tool('test_tool_with_progress', async (task) => {
    for (const step of ['begun', 'halfway', 'ended'])
      await task.emit(step, { type: 'progress', step, text: step });
    return {};
  }),
  tool('test_elicitation', (task, { message }) =>
    ask(task, 'user', { username: text, email: text }, ['username', 'email'], message),
  ),
  tool('test_elicitation_sep1034_defaults', (task) =>
    ask(task, 'defaults', {
      name: { type: 'string', default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  ),
  tool('test_elicitation_sep1330_enums', (task) =>
    ask(task, 'choices', {
      untitledSingle: { type: 'string', enum: OPTIONS },
      titledSingle: { type: 'string', oneOf: titled('value') },
      legacyEnum: { type: 'string', enum: ['opt1', 'opt2', 'opt3'], enumNames: ['One', 'Two', 'Three'] },
      untitledMulti: { type: 'array', items: { type: 'string', enum: OPTIONS } },
      titledMulti: { type: 'array', items: { anyOf: titled('value') } },
    }),
  ),
  tool('test_streaming_elicitation', askName),
  tool('test_input_required_result_elicitation', askName),
  tool('test_input_required_result_request_state', askOk),
  tool('test_input_required_result_tampered_state', askOk),
  tool('test_input_required_result_multi_round', async (task) => ({
    first: await ask(task, 'step1', { name: text }, ['name']),
    second: await ask(task, 'step2', { color: text }, ['color']),
  })),
];

function prompt(name: string, ...required: string[]): Prompt {
  return {
    name,
    description: 'A fixture of the conformance suite.',
    arguments: required.map((name) => ({ name, description: name, required: true })),
    write: (values) => `A prompt with ${JSON.stringify(values)}`,
  };
}

export const PROMPTS = [
  prompt('test_simple_prompt'),
  prompt('test_prompt_with_arguments', 'arg1', 'arg2'),
  prompt('test_input_required_result_prompt', 'context'),
];
