package server

import (
	"cmp"
	"context"
	"io"
	"math"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/cluster"
)

const (
	watchEvery    = time.Second / 4
	diskWarnEvery = time.Hour
)

// startUpkeep watches the disk and the heap, and makes the scheduled backups, until Close.
func (s *Server) startUpkeep(ctx context.Context) {
	settings, planet := &s.options.Config, s.Loop.World.Planet.String()
	s.backups = &backup.Schedule{
		Store: s.Store, DataDir: s.options.DataDir, Folder: s.options.path(settings.Backup.Folder),
		Prefix: "throng-" + planet[:8] + "-",
		Every:  time.Duration(settings.Backup.EveryHours) * time.Hour, Keep: settings.Backup.Keep,
		FloorBytes: settings.World.DiskFloorBytes, Log: s.options.Log, Registry: s.copyRegistry,
	}
	if settings.Backup.Folder != "" {
		s.tending.Go(func() { s.backups.Run(ctx) })
	}
	var warnedAt time.Time
	var watch memoryWatch
	s.watchDisk(&warnedAt)
	s.watchMemory(&watch)
	s.tending.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(watchEvery):
				s.watchMemory(&watch)
				s.watchDisk(&warnedAt)
			}
		}
	})
}

// copyRegistry is the world's [backup.Registry]. The first scheduled backup may come before the link is open.
func (s *Server) copyRegistry(ctx context.Context, out io.Writer) error {
	s.linking.RLock()
	defer s.linking.RUnlock()
	if s.Link == nil {
		return cluster.StoppedRegistry(s.options.DataDir, s.options.DataDir, s.options.Log)(ctx, out)
	}
	return s.Link.CopyRegistry(ctx, out)
}

// watchDisk stops the world taking on more while there is still room to finish what it has, and to stop cleanly.
func (s *Server) watchDisk(warnedAt *time.Time) {
	usage, err := cmp.Or(s.options.FS, vfs.Default).GetDiskUsage(s.options.DataDir)
	if err != nil {
		return
	}
	w, log, free := s.Loop.World, s.options.Log, int64(min(usage.AvailBytes, math.MaxInt64))
	s.freeBytes.Store(free)
	switch diskLow, was := free < w.Config.World.DiskFloorBytes, w.DiskLow() != nil; {
	case diskLow && !was:
		log.Error("the disk is under World.DiskFloorBytes, so changes are refused and scripts wait", "freeBytes", free)
		w.SetDiskLow(true)
	case was && !diskLow:
		log.Info("the disk has room again", "freeBytes", free)
		w.SetDiskLow(false)
	case free < w.Config.World.DiskWarnBytes && time.Since(*warnedAt) > diskWarnEvery:
		log.Warn("the disk is under World.DiskWarnBytes", "freeBytes", free)
		*warnedAt = time.Now()
	}
}
