import type { UserView } from '@app/accounts/accounts.contract.js';
import type { EmployeeLink } from '@app/ekuaibao/expenses.contract.js';
import { Button, Group, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../../api/queries.js';
import { ErrorAlert } from '../../ui/error-alert.js';
import { Card } from '../card.js';
import { Finding } from '../finding.js';
import { submitting } from './submitting.js';
import { changeUser } from './user-queries.js';

export function LinkCard({ user }: { user: UserView }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [staff, setStaff] = useInputState(user.ekuaibao_staff ?? '');
  const linkQuery = get<EmployeeLink>('admin', 'users', user.id, 'employee');
  const { data: link, error, isFetching } = useQuery({ ...linkQuery, refetchOnWindowFocus: false });
  const save = useMutation({
    mutationFn: () => changeUser(user.id, { ekuaibao_staff: staff.trim() }),
    onSuccess: () => {
      void queryClient.resetQueries(linkQuery);
      // The admin may have just become another employee.
      queryClient.removeQueries({ queryKey: ['expense'] });
    },
  });
  const isSaved = !save.isPending && staff.trim() === (user.ekuaibao_staff ?? '');

  return (
    <Card title={t('admin.link.title')} about={t('admin.link.about')}>
      <Group component="form" gap="sm" align="end" onSubmit={submitting(save)}>
        <TextInput
          flex="0 1 400px"
          label={t('admin.link.field')}
          maxLength={200}
          value={staff}
          onChange={setStaff}
        />
        <Button type="submit" variant="default" loading={save.isPending}>
          {t('admin.link.save')}
        </Button>
      </Group>
      <ErrorAlert error={save.error ?? error} />
      <div role="status">
        {isSaved &&
          (isFetching ? <Text size="sm">{t('admin.checking')}</Text> : link && <LinkState link={link} />)}
      </div>
    </Card>
  );
}

function LinkState({ link }: { link: EmployeeLink }): ReactNode {
  const { t } = useTranslation();
  switch (link.state) {
    case 'unlinked':
      return <Finding status="skipped" text={t('admin.link.unlinked')} />;
    case 'linked':
      return <Finding status="ok" text={t('admin.link.linked', link.employee)} />;
    case 'broken':
      return <Finding status="failed" text={link.message} />;
    case 'unchecked':
      return <Finding status="warning" text={t('admin.link.unchecked', { cause: link.message })} />;
  }
}
