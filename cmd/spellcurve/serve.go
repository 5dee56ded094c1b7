package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/server"
)

// defaultAddress is fixed so that a page's address still works after a restart.
const defaultAddress = "127.0.0.1:7420"

func serveCommand() *cobra.Command {
	in := &invocation{}
	var (
		address string
		noOpen  bool
	)
	in.cmd = &cobra.Command{
		Use:   "serve [STUDY | SCRIPT]",
		Short: "Tune rules in the browser: move a number, watch the curve",
		Long: "Serve opens the workbench, a local page whose charts redraw as you edit the rules. A study or\n" +
			"script that you save in an editor reloads by itself. It needs no network and writes no files.",
		Example:           "  spellcurve serve\n  spellcurve serve house.yaml\n  spellcurve serve blood-magic.star --no-open",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeStudies,
		RunE: func(_ *cobra.Command, args []string) error {
			host, _, _ := net.SplitHostPort(address) // listen explains a malformed one
			bench, err := server.New(server.Options{Study: cmp.Or(args...), Host: host, Workers: in.workers, Version: version()})
			if err := errors.Join(in.err(), err); err != nil {
				return err
			}
			listener, err := listen(address, defaultAddress)
			if err != nil {
				return err
			}
			page, private := pageOf(listener.Addr().(*net.TCPAddr))
			if !private {
				fmt.Fprintln(in.cmd.ErrOrStderr(), "warning: the workbench has no password, so anyone who can reach this address can read the study and start runs")
			}
			fmt.Fprintln(in.cmd.OutOrStdout(), "Workbench:", page)
			fmt.Fprintln(in.cmd.ErrOrStderr(), "Press Ctrl-C to stop.")
			if !noOpen {
				go openBrowser(page)
			}
			return bench.Serve(in.cmd.Context(), listener)
		},
	}
	in.cmd.Flags().StringVar(&address, "addr", "", "listen on this `HOST:PORT` (default "+defaultAddress+", or a free port if that is busy)")
	in.cmd.Flags().BoolVar(&noOpen, "no-open", false, "print the page's address without opening a browser")
	in.workersFlag()
	return in.cmd
}

// listen takes the address that was asked for, or else the usual one or any free one.
func listen(address, usual string) (net.Listener, error) {
	listener, err := net.Listen("tcp", cmp.Or(address, usual))
	switch {
	case err == nil:
		return listener, nil
	case address == "":
		return net.Listen("tcp", "127.0.0.1:0")
	}
	return nil, fmt.Errorf("--addr: %w\ngive a free HOST:PORT, such as 127.0.0.1:8080, or leave --addr out", err)
}

// pageOf returns the page's address, and whether only this machine can reach it.
func pageOf(bound *net.TCPAddr) (page string, private bool) {
	host := bound.IP.String()
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/", bound.IP.IsLoopback()
}

// openBrowser does its best. The address has been printed in any case.
func openBrowser(page string) {
	command := exec.Command("xdg-open", page)
	switch runtime.GOOS {
	case "darwin":
		command = exec.Command("open", page)
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", page)
	}
	_ = command.Run()
}
