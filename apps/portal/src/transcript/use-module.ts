import { useQuery } from '@tanstack/react-query';

/** A part of the portal that is fetched when first needed, for a view that can do without it if it never arrives. */
export function useModule<Module>(name: string, load: () => Promise<Module>): Module | undefined {
  return useQuery({
    queryKey: ['module', name],
    queryFn: load,
    staleTime: 'static',
    gcTime: Infinity,
    structuralSharing: false,
  }).data;
}
