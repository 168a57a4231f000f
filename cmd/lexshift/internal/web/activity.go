package web

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
)

// activityPage is what the template activity shows.
type activityPage struct {
	Jobs     []shownJob
	IsOfOne  bool   // the page is about a single job
	IsActive bool   // some job on it has yet to end
	Folder   string // in which the commands are run
	Pager    pager
}

// shownJob is a job in the words of the page.
type shownJob struct {
	jobs.Job
	Line, TimeLeft string
	Percent        int
}

// activity is the page of one job, or of all. It does not open the database, and so answers while that is being written.
func activity(req *request) (any, error) {
	if !req.CanWrite {
		return nil, evidence.Unavailable("this server only reads, so it has no activity to show")
	}
	req.Title = "Activity"
	p := activityPage{Folder: filepath.Dir(req.server.Jobs.Database), IsOfOne: req.Query.Has("job")}
	listed := req.server.Jobs.Jobs()
	if p.IsOfOne {
		job, err := req.findJob(req.Query.Get("job"))
		if err != nil {
			return nil, err
		}
		listed = []jobs.Job{job}
		req.Title = job.Title
	}
	var err error
	p.Pager, err = req.window(func(skip, limit int) (int, error) {
		for _, job := range listed[min(skip, len(listed)):min(skip+limit, len(listed))] {
			p.Jobs = append(p.Jobs, req.showJob(job))
			p.IsActive = p.IsActive || job.IsActive()
		}
		return len(listed), nil
	})
	return p, err
}

// pageOfCommand has, by a command's name, the page whose fields stand for its flags.
var pageOfCommand = map[string]string{"demo": "texts", "ingest": "texts", "train": "periods"}

func (req *request) showJob(job jobs.Job) shownJob {
	shown := shownJob{Job: job, Line: req.Shown(job.Command)}
	form := pageOfCommand[job.Command.Name]
	shown.Notes = req.wordedFor(form, job.Notes...)
	shown.Problem = req.wordedFor(form, job.Problem)[0]
	if job.Command.Name == "demo" && job.State == jobs.Done {
		shown.Notes = plantedInDemo()
	}
	shown.Percent = int(100 * job.Progress.Share)
	shown.TimeLeft = spokenTimeLeft(job.Progress.Left)
	return shown
}

// plantedInDemo tells what the demo's result should be.
func plantedInDemo() []string {
	lines := []string{fmt.Sprintf("These words were planted in the texts, from %d on. The run was not told.", demo.Split)}
	for _, plant := range demo.Plants() {
		lines = append(lines, plant.Word+" "+plant.Story)
	}
	return lines
}

// spokenTimeLeft rounds a time up to what can be foreseen of it. It returns "" for 0, which is a time that is not known yet.
func spokenTimeLeft(left time.Duration) string {
	switch {
	case left == 0:
		return ""
	case left <= 90*time.Second:
		return say.Count(5*int(math.Ceil(left.Seconds()/5)), "second")
	case left <= 2*time.Hour:
		return say.Count(int(math.Ceil(left.Minutes())), "minute")
	}
	return fmt.Sprintf("%.1f hours", left.Hours())
}

func jobAddress(id string) string { return "/activity?job=" + id }

func (req *request) findJob(id string) (jobs.Job, error) {
	all := req.server.Jobs.Jobs()
	at := slices.IndexFunc(all, func(job jobs.Job) bool { return job.ID == id })
	if at < 0 {
		return jobs.Job{}, evidence.Unavailable("this study has no such job; the page Activity lists those that it has")
	}
	return all[at], nil
}

// underWay returns the title of the long job whose turn it is, or "" if there is none.
func (s *server) underWay() string {
	if s.Jobs == nil {
		return ""
	}
	return s.Jobs.UnderWay()
}

// UnderWay is the server's underWay, for a reader who may see the activity.
func (req *request) UnderWay() string {
	if !req.CanWrite {
		return ""
	}
	return req.server.underWay()
}

func stopJob(req *request) (next string, err error) {
	job, err := req.findJob(req.Form.Get("job"))
	if err != nil {
		return "", err
	}
	req.server.Jobs.Stop(job.ID)
	return jobAddress(job.ID), nil
}

// repeatJob gives the command of a job again, which goes on from what that had finished.
func repeatJob(req *request) (next string, err error) {
	job, err := req.findJob(req.Form.Get("job"))
	if err != nil {
		return "", err
	}
	return req.startTask(job.Task)
}
