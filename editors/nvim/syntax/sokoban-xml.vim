" Colours SLC files as XML. The squares in a row take their colours from the server.

if exists('b:current_syntax')
  finish
endif

runtime! syntax/xml.vim

let b:current_syntax = 'sokoban-xml'
