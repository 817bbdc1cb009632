import { PLOTLY_CONFIG, type PlotlyFigure, withoutTitle } from '@app/analyst/charts.contract.js';
import { Skeleton, useComputedColorScheme } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import { loadPlotly } from './load-plotly.js';

const COLORS = {
  light: { text: '#424a53', paper: '#ffffff' },
  dark: { text: '#d0d0d0', paper: '#242424' },
};

export function Plot({ figure }: { figure: PlotlyFigure }): ReactNode {
  const { data: plotly, error } = useQuery({
    queryKey: ['plotly'],
    queryFn: loadPlotly,
    staleTime: 'static',
    gcTime: Infinity,
    structuralSharing: false,
  });
  const { ref: frame, width } = useElementSize();
  const plot = useRef<HTMLDivElement>(null);
  const { text, paper } = COLORS[useComputedColorScheme()];
  const locale = useTranslation().i18n.language === 'zh' ? 'zh' : 'en-US';
  const height = Number(figure.layout.height);

  useEffect(() => {
    if (!plotly || !plot.current || width === 0) return;
    // Plotly writes into the figure that it is given.
    const { data, layout } = withoutTitle(structuredClone(figure));
    void plotly.react(plot.current, {
      data,
      layout: {
        ...layout,
        width,
        font: { ...(layout.font as object), color: text },
        paper_bgcolor: paper,
        // Keeps the user's zoom through a change of size or colours.
        uirevision: true,
        // On a touch screen, a drag has to scroll the page. The toolbar still zooms.
        ...(matchMedia('(pointer: coarse)').matches && { dragmode: false }),
      },
      config: { ...PLOTLY_CONFIG, responsive: false, locale },
    });
  }, [plotly, figure, width, text, paper, locale]);

  useEffect(() => {
    const element = plot.current;
    return () => void (element && plotly?.purge(element));
  }, [plotly]);

  if (error) return <ErrorAlert error={error} />;
  return (
    <div ref={frame} style={{ height, contain: 'inline-size' }}>
      {plotly ? <div ref={plot} /> : <Skeleton h="100%" />}
    </div>
  );
}
