"""The Encounters page: building encounters, and finding fights and worked examples."""
