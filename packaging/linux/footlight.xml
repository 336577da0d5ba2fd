<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-footlight-story">
    <comment>Footlight story</comment>
    <comment xml:lang="zh_CN">Footlight 故事</comment>
    <sub-class-of type="application/zip"/>
    <icon name="footlight"/>
    <glob pattern="*.footlight"/>
  </mime-type>
  <mime-type type="application/x-aventuras-story">
    <comment>Aventuras story</comment>
    <comment xml:lang="zh_CN">Aventuras 故事</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.avt"/>
  </mime-type>
  <mime-type type="application/x-charx">
    <comment>Character card</comment>
    <comment xml:lang="zh_CN">角色卡</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.charx"/>
  </mime-type>
</mime-info>
