#!/bin/sh
# usage: screenshot.sh AREA ENGINE [ARGUMENT...]
# Run under an X server of 320 x 200 in an empty directory that holds expected.png. Leaves the screen in screen.png
# once its AREA (WxH+X+Y) looks as expected, or after half a minute.
area=$1
shift
printf 'screenblocks 11\nshow_messages 0\nuse_mouse 0\n' >main.cfg
printf '%s\n' 'aspect_ratio_correct 0' 'force_software_renderer 1' 'startup_delay 0' 'show_diskicon 0' \
    'crispy_hires 0' 'crispy_widescreen 0' >extra.cfg
HOME=$PWD XDG_DATA_HOME=$PWD SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy PATH=$PATH:/usr/games \
    "$@" -nosound -nomonsters -nogui -window -geometry 320x200 -config main.cfg -extraconfig extra.cfg &
engine=$!
deadline=$(($(date +%s) + 30))
while kill -0 $engine && [ "$(date +%s)" -lt $deadline ]; do
    sleep 0.2
    import -silent -window root png24:screen.png
    compare -metric AE -fuzz 2% "screen.png[$area]" "expected.png[$area]" null: && break
done
kill -9 $engine
