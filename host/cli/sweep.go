package cli

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/internal/sheet"
)

type sweepCommand struct {
	Scene string   `arg:"" help:"A gallery name, a scenario file or a link."`
	Vary  []string `placeholder:"KEY=A,B,C" sep:"none" help:"Try each of these values; 1..6 and 0.5..2/0.25 are ranges. Repeat it to try every combination."`
	Seeds *string  `placeholder:"1..100" help:"Run each value with these seeds; by default only the scene's."`
	limitArgs
	Until   string   `placeholder:"EVENT" help:"End a run at the first event of this kind, such as caught."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"Change a setting in every run. May be repeated."`
	Shard   *string  `placeholder:"I/N" help:"Make only part I of N, counted from 1."`
	Summary bool     `help:"In place of the runs, print for each value the share that finished, and the mean with its 95% confidence interval."`
	Measure []string `placeholder:"NAME" help:"What --summary averages: time or metrics. By default time with --until, and otherwise every metric."`
	BOM     bool     `name:"bom" help:"Start with a byte order mark, which Excel needs to show accents."`
	Workers *int     `placeholder:"N" help:"Make this many runs at once; by default one for each core. The output is the same for any number."`
	scriptArgs
	encodingArg
}

func (c *sweepCommand) Validate() error {
	switch {
	case c.Workers != nil && (*c.Workers < 1 || *c.Workers > maxWorkers):
		return errWorkers
	case c.Summary && c.Shard != nil:
		return errors.New("--summary needs all the runs, so it cannot go with --shard")
	case !c.Summary && len(c.Measure) > 0:
		return errors.New("--measure goes with --summary")
	}
	return c.check()
}

func (c *sweepCommand) Run(ctx context.Context, env *Env) error {
	part, parts, err := parseShard(c.Shard)
	if err != nil {
		return err
	}
	e, scene, err := c.prepare()
	if err != nil {
		return err
	}
	source := scene.source
	measures, err := c.measures(e)
	if err != nil {
		return about(source, err)
	}
	workers := runtime.GOMAXPROCS(0)
	if c.Workers != nil {
		workers = *c.Workers
	}
	first, end := e.Shard(part, parts)
	ctx, release := interruptible(ctx)
	defer release()
	if e.HasFill() {
		err := firstError(withProgress(env, "Checking", end-first, e.Dry().Sweep(ctx, first, end, workers)))
		if errors.Is(err, experiment.ErrCancelled) {
			return fmt.Errorf("%w before the first run", context.Cause(ctx))
		}
		if err != nil {
			return about(source, err)
		}
	}
	scene.announce(env)
	if c.BOM {
		if err := env.printf("%s", sheet.Mark); err != nil {
			return err
		}
	}
	effects := e.Effects()
	rows := withEffects(effects, withProgress(env, "Running", end-first, e.Sweep(ctx, first, end, workers)))
	var done int
	if c.Summary {
		done, err = writeSummaries(csv.NewWriter(env.Stdout), e, rows, measures)
	} else {
		done, err = writeRows(csv.NewWriter(env.Stdout), e, rows)
	}
	if errors.Is(err, experiment.ErrCancelled) {
		return fmt.Errorf("%w; the output is of the first %d of %d runs", context.Cause(ctx), done, end-first)
	}
	if warning := effects.Warning(); warning != "" && err == nil {
		env.notef("%s: %s", source, warning)
	}
	return about(source, err)
}

// withEffects adds each row to effects as it passes.
func withEffects(effects *experiment.Effects, rows iter.Seq2[experiment.Row, error]) iter.Seq2[experiment.Row, error] {
	return func(yield func(experiment.Row, error) bool) {
		for row, err := range rows {
			if err == nil {
				effects.Add(row)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

func firstError(rows iter.Seq2[experiment.Row, error]) error {
	for _, err := range rows {
		if err != nil {
			return err
		}
	}
	return nil
}

func parseShard(flag *string) (part, parts int, err error) {
	if flag == nil {
		return 1, 1, nil
	}
	i, n, _ := strings.Cut(*flag, "/")
	part, partErr := strconv.Atoi(i)
	parts, partsErr := strconv.Atoi(n)
	if partErr != nil || partsErr != nil || part < 1 || part > parts {
		return 0, 0, usageError{fmt.Errorf("--shard: expected I/N with I from 1 to N, such as 2/4, found %q", schema.Shorten(*flag))}
	}
	return part, parts, nil
}

func (c *sweepCommand) prepare() (e *experiment.Experiment, scene openScene, err error) {
	plan := experiment.Plan{Limit: c.limit(), Until: strings.ToLower(c.Until)}
	for _, text := range c.Vary {
		factor, err := experiment.ParseFactor(text)
		if err != nil {
			return nil, scene, usageError{fmt.Errorf("--vary: %w", err)}
		}
		plan.Vary = append(plan.Vary, factor)
	}
	if c.Seeds != nil {
		if plan.Seeds, err = experiment.ParseSeeds(*c.Seeds); err != nil {
			return nil, scene, usageError{fmt.Errorf("--seeds: %w", err)}
		}
	}
	scene, err = (&sceneArgs{Scene: c.Scene, Set: c.Set, scriptArgs: c.scriptArgs, encodingArg: c.encodingArg}).openAdjusted()
	if err != nil {
		return nil, scene, err
	}
	plan.Scenario, plan.Fixed = scene.Scenario, scene.setKeys
	e, err = experiment.New(plan)
	return e, scene, about(scene.source, err)
}

func (c *sweepCommand) measures(e *experiment.Experiment) ([]string, error) {
	for _, name := range c.Measure {
		if _, err := e.Summarise(nil, name); err != nil {
			return nil, fmt.Errorf("--measure: %w", err)
		}
	}
	all := e.Measures()
	time, metrics := all[:1], all[1:]
	switch {
	case len(c.Measure) > 0:
		return c.Measure, nil
	case c.Until != "" || len(metrics) == 0:
		return time, nil
	}
	return metrics, nil
}

// writeRows flushes each row, so that a sweep that is killed keeps what it had done.
func writeRows(table *csv.Writer, e *experiment.Experiment, rows iter.Seq2[experiment.Row, error]) (done int, _ error) {
	if err := table.WriteAll([][]string{e.Header()}); err != nil {
		return 0, err
	}
	for row, err := range rows {
		if err == nil {
			err = table.WriteAll([][]string{e.Record(row)})
		}
		if err != nil {
			return done, err
		}
		done++
	}
	return done, nil
}

// writeSummaries sums up the rows that came, even if they end in an error.
func writeSummaries(table *csv.Writer, e *experiment.Experiment, rows iter.Seq2[experiment.Row, error], measures []string) (done int, stopped error) {
	var all []experiment.Row
	for row, err := range rows {
		if stopped = err; stopped != nil {
			break
		}
		all = append(all, row)
	}
	records := [][]string{e.SummaryHeader()}
	for _, measure := range measures {
		summaries, err := e.Summarise(all, measure)
		if err != nil {
			return 0, err
		}
		for _, summary := range summaries {
			records = append(records, e.SummaryRecord(summary))
		}
	}
	return len(all), cmp.Or(table.WriteAll(records), stopped)
}
