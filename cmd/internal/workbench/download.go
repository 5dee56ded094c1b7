package workbench

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
)

// The downloads are named as in a report folder, and the archive holds one.
const (
	archiveFile  = "spellcurve-report.zip"
	csvFile      = "results.csv"
	chartsFolder = "charts/"
)

func attach(w http.ResponseWriter, name string, data []byte, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = w.Write(data) // fails only if the page has gone
}

// studyFile names a downloaded study so that it can stand beside the served one.
func (s *Server) studyFile() string {
	if s.options.Study == "" {
		return "workbench.yaml"
	}
	base := filepath.Base(s.options.Study)
	return strings.TrimSuffix(base, filepath.Ext(base)) + "-workbench.yaml"
}

// command returns the command line that does a job with the downloaded study.
func (s *Server) command(job scenarios.Job) string {
	verb, file := "run", reports.Plain(s.studyFile())
	if job == scenarios.Compare {
		verb = "compare"
	}
	if strings.ContainsAny(file, " '&();") {
		file = `"` + file + `"`
	}
	return "spellcurve " + verb + " " + file
}

// ordered returns the view and the order of an address.
func (s *Server) ordered(address url.Values) (*view, order, error) {
	v, err := s.source.current().view(address)
	if err != nil {
		return nil, order{}, err
	}
	o, err := v.order()
	return v, o, err
}

func (s *Server) downloadStudy(w http.ResponseWriter, r *http.Request) {
	data, err := s.studyText(r.URL.Query())
	attach(w, s.studyFile(), data, err)
}

func (s *Server) studyText(address url.Values) ([]byte, error) {
	v, o, err := s.ordered(address)
	if err != nil {
		return nil, err
	}
	if _, err := scenarios.Open(o.study, scenarios.Options{Read: v.files.read}).Verify(); err != nil {
		return nil, err
	}
	text := "# Saved from the workbench. For the same numbers, run:\n#\n#   " + s.command(o.job) + "\n"
	if len(v.files) > 0 {
		text += "#\n# Any paths in it start from the folder of " + reports.Plain(filepath.Base(s.options.Study)) + ", so keep it there.\n"
	}
	data, err := o.study.YAML()
	return append([]byte(text+"\n"), data...), err
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	files, err := s.reportFiles(r.Context(), r.URL.Query(), name)
	var data []byte
	switch i := slices.IndexFunc(files, func(f reports.File) bool { return f.Name == name }); {
	case err != nil:
		err = cmp.Or(context.Cause(r.Context()), err)
	case name == archiveFile:
		data, err = archive(files)
	case i < 0:
		err = fmt.Errorf("the report has no file %q", name)
	default:
		data = files[i].Data
	}
	attach(w, path.Base(name), data, err)
}

// reportFiles draws as little of an address's report as will hold the wanted file.
func (s *Server) reportFiles(ctx context.Context, address url.Values, wanted string) ([]reports.File, error) {
	if address.Get("tab") == oddsTab {
		odds, err := oddsOf(address)
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(wanted, chartsFolder) {
			return render(reports.OddsCharts(odds), wanted)
		}
		return reports.OddsFiles(ctx, odds)
	}
	v, o, err := s.ordered(address)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(wanted, chartsFolder) {
		return s.chartFile(ctx, v, o, wanted)
	}
	r, err := scenarios.Open(o.study, s.labOptions(v, complete)).Do(ctx, o.job)
	if err != nil {
		return nil, err
	}
	if wanted == csvFile {
		var table bytes.Buffer
		err := reports.Print(&table, r, reports.CSV, reports.Terminal{})
		return []reports.File{{Name: wanted, Data: table.Bytes()}}, err
	}
	return reports.Files(ctx, r, s.options.Workers)
}

// chartFile takes a chart from the first pass that has it with final numbers.
func (s *Server) chartFile(ctx context.Context, v *view, o order, wanted string) ([]reports.File, error) {
	for _, p := range only(v.passes(o), func(p pass) bool { return p.name != estimate }) {
		r, err := scenarios.Open(p.study, s.labOptions(v, p.name)).Do(ctx, p.job)
		if err != nil {
			return nil, err
		}
		if files, err := render(reports.Charts(r), wanted); files != nil {
			return files, err
		}
	}
	return nil, nil
}

// render draws the file charts/NAME.FORMAT, if there is a chart of that name.
func render(charts []reports.Chart, wanted string) ([]reports.File, error) {
	for _, chart := range charts {
		if format, ok := strings.CutPrefix(wanted, chartsFolder+chart.Name+"."); ok {
			data, err := chart.Render(format)
			return []reports.File{{Name: wanted, Data: data}}, err
		}
	}
	return nil, nil
}

func archive(files []reports.File) ([]byte, error) {
	var out bytes.Buffer
	zipped := zip.NewWriter(&out)
	for _, file := range files {
		w, err := zipped.Create(file.Name)
		if err == nil {
			_, err = w.Write(file.Data)
		}
		if err != nil {
			return nil, errors.Join(err, zipped.Close())
		}
	}
	err := zipped.Close()
	return out.Bytes(), err
}
