import type { ServerTool } from '@app/mcp/servers.contract.js';
import { Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';

interface JsonArguments {
  inputs: ReactNode;
  /** The parsed values, or undefined while an input has a problem to show. */
  check: () => Record<string, unknown> | undefined;
}

/** A box of JSON for each argument that no form field can hold. */
export function useJsonArguments(fields: ServerTool['json_fields']): JsonArguments {
  const { t } = useTranslation();
  const [texts, setTexts] = useState(new Map<string, string>());
  const [wasRefused, setWasRefused] = useState(false);

  const typed = fields.map((field) => {
    const text = texts.get(field.name) ?? '';
    const value = parsed(text);
    const problem = text.trim() ? t('servers.notJson') : field.required ? t('servers.required') : undefined;
    return { ...field, text, value, problem: value === undefined ? problem : undefined };
  });

  return {
    inputs: typed.map(({ name, title, description, required, text, problem }) => (
      <Textarea
        key={name}
        label={title}
        description={description}
        placeholder={t('servers.json')}
        withAsterisk={required}
        aria-required={required}
        autosize
        minRows={2}
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={text}
        error={wasRefused && problem}
        onChange={({ target }) => setTexts(new Map(texts).set(name, target.value))}
      />
    )),
    check: () => {
      const isWrong = typed.some(({ problem }) => problem);
      setWasRefused(isWrong);
      return isWrong ? undefined : Object.fromEntries(typed.map(({ name, value }) => [name, value]));
    },
  };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown) => {
      // A long id would be sent as another number.
      if (Number.isInteger(value) && !Number.isSafeInteger(value)) throw new RangeError();
      return value;
    });
  } catch {
    return undefined;
  }
}
