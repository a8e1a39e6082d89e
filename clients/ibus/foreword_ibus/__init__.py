"""Foreword as an IBus input method: a client of `foreword serve`. docs/ibus.md describes it."""

COMPONENT = "org.freedesktop.IBus.Foreword"
ENGINE = "foreword"
